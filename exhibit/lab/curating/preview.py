"""The preview: one web page, with no script and nothing to fetch. Every text goes through `escape`."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape

from assets import FOLDER
from exhibit.core.texts import Language
from exhibit.host.curator.languages import TextKey
from exhibit.lab.curating.coverage import Coverage, VisitorsText, visitors_texts
from exhibit.lab.curating.screens import Screen, Shot, picture_size
from exhibit.lab.curating.workspace import Workspace

POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
ONLY = "body:has(#only-{0}:checked) [data-language]:not([data-language='{0}']) {{ display: none }}"


def page(space: Workspace, screens: Sequence[Screen]) -> Iterator[str]:
    content, texts, (width, height) = space.content, visitors_texts(space), picture_size(space)
    coverages = [Coverage.of(language, texts) for language in space.languages]
    name = content.languages["en"].say(content.museum.name) if content.museum.name else ""
    title = escape(f"Theseus at {name}: preview" if name else "Theseus: preview")
    chapters: dict[str, list[tuple[int, Screen]]] = {}
    for number, screen in enumerate(sorted(screens, key=lambda screen: screen.staff)):
        chapters.setdefault(screen.chapter, []).append((number, screen))
    yield f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{(FOLDER / "preview.css").read_text("utf-8")}"""
    yield from (ONLY.format(number) for number in range(len(coverages)))
    yield f'</style>\n<body class="{"upright" if height > width else "wide"}">\n<h1>{title}</h1>'
    yield f"<p>{len(screens)} screens, each in every language on offer. Click a picture to enlarge it.</p>"
    yield from _findings(space, [it for chapter in chapters.values() for it in chapter])
    yield "<h2>Languages</h2><table>"
    for it in coverages:
        meter = f'<meter max="{it.total}" value="{it.done}"></meter>'
        yield f"<tr><th><bdi>{escape(it.name)}</bdi></th><td>{meter}</td><td>{escape(str(it))}</td></tr>"
    yield "</table><h2>Screens</h2><nav>"
    yield from (f'<a href="#chapter-{at}">{escape(chapter)}</a>' for at, chapter in enumerate(chapters))
    yield '<a href="#texts">Every text</a></nav>\n<form>Show'
    yield '<label><input type="radio" name="only" id="all" checked> All languages</label>'
    for at, it in enumerate(coverages):
        yield f'<label><input type="radio" name="only" id="only-{at}"> <bdi>{escape(it.name)}</bdi></label>'
    yield "</form>"
    for at, (chapter, numbered) in enumerate(chapters.items()):
        yield f'<h3 id="chapter-{at}">{escape(chapter)}</h3><section>'
        for number, screen in numbered:
            yield f'<div class="screen" id="screen-{number}">'
            yield from (_figure(shot, column, width, height) for column, shot in enumerate(screen.shots))
            yield "</div>"
        yield "</section>"
    yield '<h2 id="texts">Every text</h2><p>With those that are only spoken, or too rare to be in a picture.</p>'
    for at, it in enumerate(coverages):
        yield f'<details data-language="{at}"><summary><bdi>{escape(it.name)}</bdi></summary><table>'
        yield from _text_rows(space, it.language, texts)
        yield "</table></details>"
    yield "</body></html>"


def _findings(space: Workspace, screens: list[tuple[int, Screen]]) -> Iterator[str]:
    content = space.content
    if not content.refused:
        yield '<p class="well">Nothing is refused.</p>'
    else:
        yield f"<h2>Refused: {len(content.refused)}</h2><p>Visitors get ours in place of each of these.</p><ul>"
        for why in (fault.subject for fault in content.refused):
            marked = (n for n, it in screens if any(r.why == why for shot in it.shots for r in shot.refusals))
            link = "" if (first := next(marked, None)) is None else f' <a href="#screen-{first}">See it</a>'
            yield f'<li class="refused">{escape(why)}{link}</li>'
        yield "</ul>"
    if content.unused:
        yield "<h2>Files that have no effect</h2><ul>"
        yield from (f"<li>{escape(why)}</li>" for why in content.unused)
        yield "</ul>"


def _figure(shot: Shot, column: int, width: int, height: int) -> str:
    code, headline = escape(shot.language.code.replace("_", "-")), escape(shot.headline)
    source = f"data:image/webp;base64,{b64encode(shot.webp.result()).decode()}"
    frames = "".join(
        f'<i style="left:{it.left:.2%};top:{it.top:.2%};width:{it.width:.2%};height:{it.height:.2%}"></i>'
        for refusal in shot.refusals
        for it in refusal.places
    )
    whys = dict.fromkeys(refusal.why for refusal in shot.refusals)
    refusals = "".join(f'<p class="refused">Refused: {escape(why)}</p>' for why in whys)
    return (
        f'<figure data-language="{column}"><div tabindex="0">'
        f'<img src="{source}" width="{width}" height="{height}" alt="{headline}" lang="{code}">{frames}</div>'
        f'<figcaption><code>{code}</code><p lang="{code}" dir="auto"><b>{headline}</b> {escape(shot.body)}</p>'
        f"{refusals}</figcaption></figure>"
    )


def _text_rows(space: Workspace, language: Language, texts: dict[TextKey, VisitorsText]) -> Iterator[str]:
    refused = {
        (it.role, it.text): it.why for it in space.content.refused_texts if it.language == language.code
    }
    yield "<tr><th>Role</th><th>Source text</th><th>Visitors get</th></tr>"
    for key, text in texts.items():
        source = " / ".join(filter(None, (text.phrase.text, text.phrase.plural)))
        given = " / ".join(language.texts.get(key, ()))
        said = f'<p dir="auto">{escape(given)}</p>' if given else '<p class="same">The source text</p>'
        why = f'<p class="refused">Refused: {escape(refused[key])}</p>' if key in refused else ""
        yield f"<tr><td>{key[0]}</td><td>{escape(source)}</td><td>{said}{why}</td></tr>"
