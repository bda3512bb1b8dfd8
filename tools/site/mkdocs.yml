# The manual as a site. `./dev docs` builds it. hooks.py adds the pages to what Doxygen wrote, and makes the navigation.
site_name: Sunder
docs_dir: ../../out/reference
site_dir: ../../out/site
hooks: [hooks.py]
use_directory_urls: false
strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, search.highlight]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: blue grey}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: blue grey}
plugins:
  - search: {separator: '[\s_:,.()/-]+'}
extra_css: [site.css]
markdown_extensions:
  - pymdownx.superfences
  - toc:
      permalink: true
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}
