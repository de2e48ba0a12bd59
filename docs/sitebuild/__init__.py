"""Build the book: run each page's code, put the results in the page, and refuse what is wrong.

`docs/hook.py` connects these modules to MkDocs, and `book` leads each page through three steps:

    read     find every page's blocks and cited values, before any page is converted
    run      run the pages side by side, each in a process of its own, or reuse an earlier run
    render   have markdown-exec lay out each block; then check the page, add its figures,
             values, formulas and exercises, and write its notebook. `mkdocs serve` does this
             only for pages that have changed

`wheel` builds the package for readers, and `supplies` fetches what is never committed.
"""
