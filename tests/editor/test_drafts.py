import pytest

from game import load
from game.editor.drafts import DraftKeeper, left_drafts
from game.editor.opening import open_document
from game.editor.saving import Conflict, NeedsConverting
from tests.editor.desk import opened

PACK = '# 倉庫番、\r\n[[level]]\r\ntitle = "Old"\r\nmap = "P+@"\r\n'.encode("shift_jis")


def abandon(file, key="title", value="New"):
    keeper = DraftKeeper(file)
    file.document.set((key,), value)
    keeper.close()
    return file.path


def test_a_draft_comes_back_as_unsaved_changes_with_the_files_own_bytes(tmp_path):
    path = abandon(opened(tmp_path, PACK))
    assert (path.read_bytes(), left_drafts(tmp_path / "other.toml")) == (PACK, [])
    (draft,) = left_drafts(path)
    file = draft.restore([])
    assert file.is_modified
    assert file.save().read_bytes() == PACK.replace(b"Old", b"New")
    assert left_drafts() == []


def test_untitled_and_imported_work_comes_back(tmp_path):
    abandon(open_document(), value="One")
    abandon(opened(tmp_path, "#@$.#", "import.txt"), value="Two")
    assert len(left_drafts(tmp_path / "import.txt")) == 1
    saved = [draft.restore([]).save() for draft in left_drafts()]
    assert {path.name: load(path)[0].title for path in saved} == {
        "one.toml": "One",
        "import.toml": "Two",
    }


def test_two_editors_on_one_file_have_a_draft_each_which_is_not_offered_while_they_run(tmp_path):
    files = [opened(tmp_path, PACK) for _ in "ab"]
    keepers = [DraftKeeper(file) for file in files]
    for file, keeper, title in zip(files, keepers, "ab", strict=True):
        file.document.set(("title",), title)
        assert keeper.keep()
    assert left_drafts() == []
    for keeper in keepers:
        keeper.close()
    assert {draft.restore([]).document.page.title for draft in left_drafts()} == {"a", "b"}


def test_a_file_that_has_changed_since_is_not_replaced_unasked(tmp_path):
    abandon(opened(tmp_path, PACK)).write_bytes(PACK.replace(b"Old", b"Theirs"))
    (draft,) = left_drafts()
    assert draft.whereabouts.has_changed_on_disk()
    with pytest.raises(Conflict):
        draft.restore([]).save()


def test_a_draft_is_no_way_round_the_question_about_converting(tmp_path):
    abandon(opened(tmp_path, PACK), "notes", "二つの\n行")
    with pytest.raises(NeedsConverting):
        left_drafts()[0].restore([]).save()


@pytest.mark.parametrize("end", ["save", "undo", "discard"])
def test_work_that_needs_no_draft_leaves_none(tmp_path, home, end):
    keeper = DraftKeeper(file := opened(tmp_path, PACK))
    file.document.set(("title",), "New")
    keeper.keep()
    {"save": file.save, "undo": file.document.undo, "discard": keeper.discard}[end]()
    keeper.close()
    assert list((home / "drafts").iterdir()) == []


def test_a_draft_with_a_damaged_note_still_comes_back(tmp_path):
    abandon(opened(tmp_path, PACK))
    (left_drafts()[0].folder / "draft.json").write_bytes(b"\xff{")
    file = left_drafts()[0].restore([])
    assert (file.path, file.document.page.title) == (None, "New")


def test_a_draft_that_cannot_be_written_is_reported(tmp_path, home):
    home.mkdir()
    (home / "drafts").write_text("a file, where the folder should be")
    keeper = DraftKeeper(file := opened(tmp_path, PACK))
    file.document.set(("title",), "New")
    keeper.close()
    assert "No draft can be kept" in keeper.notices.take()[0]
