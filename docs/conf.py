"""Sphinx's settings for the book. tools/book.py does what no setting can."""

import sys
from importlib.metadata import version as version_of
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "tools"))

project = html_title = "committees"
release = version_of("committees")
language = "en"
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "sphinx.ext.viewcode", "book"]

# These paths start at the top of the repository.
root_doc = "docs/index"
include_patterns = [
    "README.md",
    "CHANGELOG.md",
    "data/README.md",
    "docs/**.md",
    "notebooks/*.ipynb",
]
exclude_patterns = [".*"]

nb_execution_mode = "off"  # the lessons carry their outputs, which the tests keep true
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 4
smartquotes_action = "D"  # dashes only, since readers copy quoted values into code

napoleon_use_ivar = True
default_role = "literal"
add_module_names = False
autodoc_default_options = {
    "members": True,
    "exclude-members": "set_fit_request, set_score_request",  # scikit-learn adds these
}
autodoc_member_order = "bysource"
autodoc_typehints = "none"
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_theme_options = {"top_of_page_buttons": []}
html_static_path = ["tools/static"]
html_css_files = ["book.css", "steps.css"]
html_js_files = [("steps.js", {"defer": "defer"}), ("book.js", {"defer": "defer", "priority": 100})]
html_domain_indices = False
html_copy_source = False
html_show_copyright = False
mathjax3_config = {"options": {"enableMenu": False}}
