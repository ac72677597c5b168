"""One small file of each format, and a way to compare what is read from them."""

from game import loads

NATIVE = """\
format = 1
title = "Café"
author = "Zoë"

[kind.cart]
extends = "crate"
symbol = "C"

[[level]]
title = "Entrée"
solution = "rr"
map = '''
 ######
##    #
#PC @ #
#######
'''

[[level]]
title = "Ring"
wrap = true
map = '''
 P + @\x20\x20
'''
"""
SOKOBAN = """\
; Café

; 1

  ####
###  #
#@$. #
######
Author: Zoë

Solution
R

; 2

#####
#.$@#
#####
"""
SLC = """\
<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE SokobanLevels SYSTEM "SokobanLev.dtd">
<SokobanLevels>
  <Title>Café</Title>
  <LevelCollection Copyright="Zoë">
    <Level Id="Entrée" Width="9" Height="9">
      <L>  ####</L>
      <L>###  #</L>
      <L>#@$. #</L>
      <L>######</L>
    </Level>
  </LevelCollection>
</SokobanLevels>
"""
BERKELEY = """\
%%%%%%%
%P.o.G%
% %%% %
%%%%%%%
"""
CANVAS = """\
const map = [
  ['1', '-', '-', '-', '2'],
  ['|', '.', 'p', '.', '|'], // Café
  ['|', ' ', 'b', '.', '|'],
  ['4', '-', '-', '-', '3'],
]
"""
OLC = """\
#######
#P+.@.#
#.3|-.#
#######
"""
OLC_SOURCE = """\
std::string sLevel =
    "#######"
    "#P+.@.#"
    "#.3|-.#"
    "#######";
"""
SAMPLES = [
    ("native", NATIVE),
    ("sokoban", SOKOBAN),
    ("slc", SLC),
    ("berkeley", BERKELEY),
    ("canvas", CANVAS),
    ("olc", OLC),
    ("olc", OLC_SOURCE),
]


def cells(level):
    return {cell: [kind.name for kind in stack] for cell, stack in level.stacks()}


def facts(level):
    """All that a player could notice."""
    draft = level.draft
    assert level.error is None
    written = (level.title, draft.author, draft.notes, draft.solutions)
    return (*written, level.width, level.height, cells(level), level.rules)


def only(text, **options):
    (level,) = loads(text, **options)
    return level
