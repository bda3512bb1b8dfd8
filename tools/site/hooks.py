"""MkDocs hooks. The site has the checkout's own layout, so a link that works in one works in the other."""
from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, takewhile
from pathlib import Path
from xml.etree import ElementTree

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LINK = re.compile(r"(?<=\]\()[^)#:]+(?=[)#])")


def checkout_files(*patterns: str) -> list[str]:
    found = (path for pattern in patterns for path in sorted(ROOT.glob(pattern)) if path.is_file())
    return [path.relative_to(ROOT).as_posix() for path in found]


PAGES = checkout_files("*.md", "docs/**/*.md")
SERVED = checkout_files("*.md", "docs/**/*")


def read(path: str) -> str:
    return (ROOT / path).read_text(encoding="utf-8")


def navigation() -> list[object]:
    """The README's table of pages, whose rows become sections. Pages that it does not name come last."""
    nav: list[object] = [{"Home": "README.md"}]
    listed = {"README.md"}
    table = read("README.md").split("\n## Manual\n")[1].split("\n## ")[0]
    for topic, links in re.findall(r"^\| (.+?) \|(.*\]\(.*)$", table, re.MULTILINE):
        pages = [page for page in dict.fromkeys(LINK.findall(links)) if page in PAGES and page not in listed]
        listed.update(pages)
        nav += [{topic: pages}] if pages else []
    others = [page for page in PAGES if page not in listed]
    return [*nav, {"C++ and C reference": "headers.md"}, *([{"More": others}] if others else [])]


def declarations() -> Iterator[tuple[str, str, str, str]]:
    """The header, kind, name and address of each header, type and free function, from Doxygen's XML."""
    for path in sorted((ROOT / "out/reference-xml").glob("*.xml")):
        for compound in ElementTree.parse(path).findall("compounddef"):
            if compound.get("prot") == "private":
                continue
            is_scope = compound.get("kind") in ("file", "namespace")
            for entry in [compound, *(compound.iter("memberdef") if is_scope else [])]:
                name = entry.findtext("name") or entry.findtext("compoundname", "").removeprefix("sunder::")
                page, _, anchor = entry.attrib["id"].rpartition("_1")
                address = f"{entry.get('id')}.html" if entry is compound else f"{page}.html#{anchor}"
                for location in entry.findall("location"):
                    yield location.attrib["file"], entry.attrib["kind"], name, f"api/{address}"


def list_of_headers() -> str:
    """The way from the manual, and from its search, into Doxygen's pages."""
    pages: dict[str, str] = {}
    names: dict[str, dict[str, str]] = defaultdict(dict)
    for header, kind, name, address in declarations():
        if kind == "file" and header.endswith(".h"):
            pages[header] = address
        elif kind in ("class", "struct", "enum", "function"):
            names[header][name] = f"[`{name}`]({address})"
    text = ["# C++ and C reference", "Made from the headers. [Its own index](api/index.html) finds every member."]
    for folder, headers in groupby(sorted(pages, key=posixpath.split), posixpath.dirname):
        text.append(f"## {folder}")
        for header in headers:
            job = " ".join(takewhile(lambda line: line.startswith("// "), read(f"include/{header}").split("\n")))
            text += [f"### [{posixpath.basename(header)}]({pages[header]})",
                     job.replace("// ", "").replace("<", "&lt;"),
                     ", ".join(link for _, link in sorted(names[header].items()))]
    return "\n\n".join(text)


def source_linked(page: str, link: str) -> str | None:
    """The file or folder of the checkout that a link leads to, if it is no part of the manual."""
    path = posixpath.normpath(posixpath.join(posixpath.dirname(page), link))
    return path if path not in SERVED and not path.startswith("..") and (ROOT / path).exists() else None


def source_page(path: str) -> str:
    """A file's text, or the names in a folder."""
    if (ROOT / path).is_dir():
        shown = "\n".join(sorted(entry.name for entry in (ROOT / path).iterdir()))
    else:
        shown = (ROOT / path).read_text(encoding="utf-8", errors="replace")
    language = {".h": "cpp", "": "text"}.get(Path(path).suffix, Path(path).suffix[1:])
    return f"---\nsearch: {{exclude: true}}\n---\n# {path}\n\n````{language}\n{shown}\n````\n"


def on_config(config: MkDocsConfig) -> None:
    config.nav = navigation()


def on_files(files: Files, config: MkDocsConfig) -> None:
    for path in SERVED:
        files.append(File.generated(config, path, abs_src_path=str(ROOT / path)))
    files.append(File.generated(config, "site.css", abs_src_path=str(HERE / "site.css")))
    files.append(File.generated(config, "headers.md", content=list_of_headers()))
    for path in filter(None, {source_linked(page, link) for page in PAGES for link in LINK.findall(read(page))}):
        page = File.generated(config, f"{path}.md", content=source_page(path), inclusion=InclusionLevel.NOT_IN_NAV)
        files.append(page)


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    def to_page(link: re.Match[str]) -> str:
        return link[0].rstrip("/") + ".md" if source_linked(page.file.src_uri, link[0]) else link[0]

    return LINK.sub(to_page, markdown) if page.file.src_uri in PAGES else markdown
