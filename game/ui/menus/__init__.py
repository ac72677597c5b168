"""The menus: the title, the level browser, and the pages that they lead to."""
