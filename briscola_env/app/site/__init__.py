"""The table with no server: the page, the JavaScript package and the levels, as a folder of plain files."""
