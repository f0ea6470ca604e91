"""Synthetic files, laid out as other programs write them. Nearly all hold the same two sentences."""

import bz2
import io
import json
import struct
import zipfile
from dataclasses import dataclass, field
from datetime import date

import pyarrow as pa
import pyarrow.parquet as parquet
from backports import zstd

A = "The ferry left the harbour at dawn."
B = "Gulls followed it over the bay."
RUSSIAN = "Паром ушёл на рассвете."


@dataclass(frozen=True)
class Export:
    title: str  # of the format that it is read as
    content: str | bytes
    columns: dict[str, list[str]] = field(default_factory=dict)
    sentences: tuple[str, ...] = (A, B)

    @property
    def data(self):
        return self.content.encode() if isinstance(self.content, str) else self.content


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return data.getvalue()


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def open_document(kind, body):
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "text", "table", "draw", "svg"))
    content = f"<office:document-content {spaces}><office:body>{body}</office:body></office:document-content>"
    return zipped({"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content})


def sheet(*rows, name="Log"):
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    return f'<table:table table:name="{name}">{body}</table:table>'


def cells(*texts):
    return "".join(f"<table:table-cell><text:p>{text}</text:p></table:table-cell>" for text in texts)


def epub(chapters, order, more=""):
    items = "".join(
        f'<item id="{name}" href="text/{name}%20.xhtml" media-type="application/xhtml+xml" properties="{name}"/>'
        for name in chapters
    )
    spine = "".join(f'<itemref idref="{name}"/>' for name in order)
    about = (
        '<metadata xmlns:dc="urn:dc"><dc:title>Tides</dc:title><dc:creator>Ana Reis</dc:creator></metadata>'
    )
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
            "OPS/book.opf": f"<package>{about}<manifest>{items}</manifest><spine>{spine}</spine>{more}</package>",
        }
        | {
            f"OPS/text/{name} .xhtml": f"<html><head><title/></head><body>{body}</body></html>"
            for name, body in chapters.items()
        }
    )


def word_file(body, space="http://schemas.openxmlformats.org/wordprocessingml/2006/main", **parts):
    document = f'<w:document xmlns:w="{space}" xmlns:r="urn:r"><w:body>{body}</w:body></w:document>'
    return zipped({"word/document.xml": document} | parts)


def excel_2(rows):
    """A bare BIFF2 worksheet, as laboratory and accounting programs still write."""

    def record(code, data):
        return struct.pack("<HH", code, len(data)) + data

    body = b"".join(
        record(4, struct.pack("<HH3xB", row, column, len(text)) + text.encode())
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
    )
    return record(9, struct.pack("<HH", 2, 0x10)) + body + record(10, b"")


def parquet_file(columns, **options):
    parquet.write_table(pa.table(columns), data := io.BytesIO(), **options)
    return data.getvalue()


def tagged(sentence, pattern, between=" "):
    words = sentence.replace(".", " .").split()
    return between.join(
        pattern.format(word=word, lemma="follow" if word == "followed" else word.lower(), n=n)
        for n, word in enumerate(words, 1)
    )


def rtf(text):
    return r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}}" + text.replace("\n", "\\par\n") + "}"


def alto_line(text, end=""):
    return (
        "<TextLine>"
        + "<SP/>".join(f'<String CONTENT="{word}"/>' for word in text.split())
        + f"{end}</TextLine>"
    )


def equivalent(text):
    return f"<TextEquiv><Unicode>{text}</Unicode></TextEquiv>"


def hocr_line(text):
    words = " ".join(f"<span class='ocrx_word' title='x_wconf 91'>{word}</span>" for word in text.split())
    return f"<span class='ocr_line' title='bbox 1 2 3 4'>{words}</span>"


YEARS = {"year": ["2019", "2021"]}
SPEAKERS = {"speaker": ["Ana", "João"]}
TITLES = {"title": ["Ferry sails", "Gulls gather"]}
ROWS = [("year", "story"), ("2019", A), ("2021", B)]
DATED = (("2019", A), ("2021", B))
HEADED = (("Ferry sails", A), ("Gulls gather", B))
SAID = (("Ana", A), ("João", B))
DAY = '<table:table-cell office:date-value="2021-03-04"><text:p>4 Mar</text:p></table:table-cell>'
TOKEN = "{n}\t{word}\t{lemma}\tX\t_\t_\t0\tdep\t_\t_"

DOCUMENTS = {
    "textedit.rtf": Export(
        "Rich text (RTF)",
        "{\\rtf1\\ansi\\ansicpg1252\\cocoartf2709\n{\\fonttbl\\f0\\fswiss\\fcharset0 Helvetica;}\n"
        f"{{\\*\\expandedcolortbl;;}}\n\\pard\\f0\\fs24 \\cf0 {A}\\\n{B}}}",
    ),
    "wordpad russian.doc": Export(
        "Rich text (RTF)",
        r"{\rtf1\ansi\ansicpg1251{\fonttbl{\f0\fcharset204 Calibri;}}{\info{\author Ana}}{\header Draft\par}\f0 "
        + "".join(f"\\'{byte:02x}" for byte in RUSSIAN.encode("cp1251"))
        + r"\par\trowd\cellx900\cellx1800 low tide\cell high tide\cell\row}",
        sentences=(RUSSIAN, "low tide", "high tide"),
    ),
    "tracked.odt": Export(
        "OpenDocument text",
        open_document(
            "text",
            "<text:tracked-changes><text:p>Struck out.</text:p></text:tracked-changes>"
            "<text:h>The fer<text:span>ry</text:span><text:s/>left the harbour<text:tab/>at dawn.</text:h>"
            f"<text:list><text:p>{B}<office:annotation><text:p>Is it so?</text:p></office:annotation></text:p></text:list>",
        ),
    ),
    "footnote.odt": Export(
        "OpenDocument text",
        open_document(
            "text",
            "<text:p>The ferry<text:note><text:note-citation>1</text:note-citation>"
            f"<text:note-body><text:p>{B}</text:p></text:note-body></text:note> left the harbour at dawn."
            "<draw:frame><svg:title>A photograph</svg:title></draw:frame></text:p>",
        ),
    ),
    "version 3.epub": Export(
        "EPUB book",
        epub(
            {"two": f"<p>{B}</p>", "nav": "<p>Table of contents</p>", "one": f"<p>{A}</p>"},
            ["nav", "one", "two"],
        ),
        {"author": ["Ana Reis"] * 2},
    ),
    "version 2.epub": Export(
        "EPUB book",
        epub(
            {
                "front": "<p>Cover picture</p>",
                "one": f'<p>{A}<a epub:type="noteref" href="#n">7</a></p><p>{B}</p>',
            },
            ["front", "one"],
            '<guide><reference type="cover" href="text/front%20.xhtml"/></guide>',
        ),
        {"book": ["Tides"]},
    ),
    "strict.docx": Export(
        "Word",
        word_file(
            f"<w:sdt><w:p><w:r><w:t>{A}</w:t></w:r></w:p></w:sdt>"
            f"<w:p><w:r><w:instrText>ADDIN ZOTERO_ITEM</w:instrText></w:r><w:r><w:t>{B}</w:t></w:r></w:p>",
            space="http://purl.oclc.org/ooxml/wordprocessingml/main",
        ),
    ),
    "web page inside.docx": Export(
        "Word",
        word_file(
            '<w:altChunk r:id="page"/>',
            **{
                "word/_rels/document.xml.rels": '<Relationships><R Id="page" Target="/word/a.htm"/></Relationships>',
                "word/a.htm": f"<p>{A}</p><p>{B}</p>",
            },
        ),
    ),
    "web page.txt": Export("HTML", f"<!DOCTYPE html>\n<html><script>var a</script><p>{A}<p>{B}"),
    "tei.txt": Export(
        "XML", f"<?xml version='1.0'?>\n<TEI><teiHeader>No thanks</teiHeader><p>{A}</p><p>{B}</p></TEI>"
    ),
}

TABLES = {
    "bare sheet.xls": Export("Excel 97-2003", excel_2(ROWS), YEARS),
    "xml.xls": Export(
        "Excel XML",
        '<?xml version="1.0"?>\n<?mso-application progid="Excel.Sheet"?>\n'
        '<Workbook xmlns:ss="urn:ss"><Worksheet ss:Name="a">'
        + "".join(
            f'<Row><Cell><Data>{year}</Data></Cell><Cell ss:Index="3"><Data>{text}</Data></Cell></Row>'
            for year, text in ROWS
        )
        + "</Worksheet></Workbook>",
        YEARS,
    ),
    "tabs.xls": Export(
        "Table", "".join(f"{year}\t{text}\r\n" for year, text in ROWS).encode("utf-16"), YEARS
    ),
    "repeats.ods": Export(
        "OpenDocument spreadsheet",
        open_document(
            "spreadsheet",
            sheet(
                cells("day", "story"),
                DAY + cells(A) + '<table:table-cell table:number-columns-repeated="16382"/>',
                DAY + cells(B),
            ),
        ),
        {"day": ["2021-03-04"] * 2},
    ),
    "two sheets.ods": Export(
        "OpenDocument spreadsheet",
        open_document(
            "spreadsheet", "".join(sheet(cells(*ROWS[0]), cells(*row), name=row[0]) for row in DATED)
        ),
        YEARS,
    ),
    "nested.parquet": Export(
        "Parquet table",
        parquet_file({"user": [{"name": "Ana"}, {"name": "João"}], "text": [A, B], "picture": [b"\0", None]}),
        {"user.name": ["Ana", "João"]},
    ),
    "part-00000": Export(
        "Parquet table",
        parquet_file({"day": [date(2021, 3, 4), None], "text": [A, B]}, compression="zstd", row_group_size=1),
        {"day": ["2021-03-04", ""]},
    ),
    "two frames.txt.zst": Export("Plain text", zstd.compress(f"{A}\n".encode()) + zstd.compress(B.encode())),
    # As pzstd writes it, with a frame for itself first.
    "parallel.txt.zst": Export(
        "Plain text", struct.pack("<III", 0x184D2A50, 4, 0) + zstd.compress(f"{A}\n{B}".encode())
    ),
    "json.csv": Export(
        "JSON", json.dumps([{"year": year, "text": text} for year, text in DATED], indent=2), YEARS
    ),
    "semicolons.dat": Export("Table", "".join(f'"{year}";"{text}"\n' for year, text in ROWS), YEARS),
    "qualtrics legacy.csv": Export(
        "Qualtrics export",
        f"V1,V8,Q1\nResponseID,StartDate,What did you see there?\nR_1,2019,{A}\nR_2,2021,{B}\n",
        {"V8": ["2019", "2021"]},
    ),
    "qualtrics.tsv": Export(
        "Qualtrics export",
        'StartDate\tQ1\nStart Date\tWhat did you see there?\n"{""ImportId"":""startDate""}"\t"{""ImportId"":""QID1""}"\n'
        f"2019\t{A}\n2021\t{B}\n".encode("utf-16"),
        {"StartDate": ["2019", "2021"]},
    ),
    "orange.tab": Export(
        "Orange table",
        f"kind\tstory\nboat bird\tstring\nclass\tmeta include=True\nboat\t{A}\nbird\t{B}\n",
        {"kind": ["boat", "bird"]},
    ),
    "orange with no flags.tab": Export(
        "Orange table", f"year\tstory\nc\tstring\n\t\n2019\t{A}\n2021\t{B}\n", YEARS
    ),
    "orange in one line.csv": Export("Orange table", f"C#year,mS#story\n2019,{A}\n2021,{B}\n", YEARS),
}

REFERENCES = {
    "scopus.csv": Export(
        "Scopus export",
        "\ufeffAuthors,Year,Source title,Abstract,References\n"
        f'"Reis, A.",2019,Tides,"{A} © 2019 Tide Press Ltd.","{"Long, B., On boats and their ways, (2001); " * 9}"\n'
        f'"Sá, J.",2020,Tides,[No abstract available],\n"Sá, J.",2021,Tides,"{B} Copyright © 2021 Sá.",\n',
        {"Year": ["2019", "2021"]},
    ),
    "zotero.csv": Export(
        "Zotero export",
        '"Key","Item Type","Publication Year","Title","Abstract Note"\n'
        + "".join(
            f'"K{year}","book","{year}","On the many boats of the northern coast","{text}"\n'
            for year, text in DATED
        ),
        {"Publication Year": ["2019", "2021"]},
    ),
    "publisher.ris": Export(
        "RIS references",
        "Provider: Tide Press\r\nContent: text/plain\r\n\r\n"
        + "".join(
            f"TY  - JOUR\r\nT1  - Boats\r\nY1  - {year}/03/04/\r\nN2  - {text}\r\nAB  - {text}\r\nER  - \r\n\r\n"
            for year, text in DATED
        ),
        YEARS,
    ),
    "ovid.txt": Export(
        "RIS references",
        f"1.\nTY  - JOUR\nAU  - Reis, A\nAU  - Sá, J\nAB  - {A.replace(' at', chr(10) + 'at')}\nER  -\n\n"
        f"2.\nTY  - CHAP\nAU  - Sá, J\nAB  - {B}\nER  -\n",
        {"authors": ["Reis, A; Sá, J", "Sá, J"]},
    ),
    "jabref.bib": Export(
        "BibTeX references",
        '% Encoding: UTF-8\n@String{t = "Tides"}\n'
        f'@Article{{a,\n  author = {{S{{\\\'a}}, J.}},\n  journal = t,\n  year = 2019,\n  abstract = "{A}"\n}}\n'
        "@Book{a,\n  date = {2021-03},\n  abstract = {{Gulls} \\emph{followed} it\n   over the bay.},\n}\n"
        "@Comment{jabref-meta: x;}",
        YEARS | {"authors": ["Sá, J.", ""], "source": ["Tides", ""]},
    ),
    "mendeley.bib": Export(
        "BibTeX references",
        "Automatically generated by Mendeley Desktop 1.19\nAny changes to this file will be lost.\n\n"
        + "".join(
            f"@article{{ WOS:{year},\nAbstract = {{{{{text}}}}},\nYear = {{{{{year}}}}}\n}}\n"
            for year, text in DATED
        ),
        YEARS,
    ),
    "pubmed.nbib": Export(
        "PubMed export",
        "".join(
            f"\nPMID- {year}1\nOWN - NLM\nDP  - {year} Mar 4\n"
            f"AB  - {text[:10]}{text[10:].replace(' ', ' ' + chr(10) + ' ' * 6, 1)}\n"
            "CI  - Copyright Tide Press.\nFAU - Reis, Ana\nAU  - Reis A\n"
            for year, text in DATED
        ),
        YEARS,
    ),
    "pubmed.xml": Export(
        "PubMed export",
        '<?xml version="1.0" ?>\n<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD" "pubmed.dtd">\n<PubmedArticleSet>'
        + "".join(
            f"<PubmedArticle><PMID>1</PMID><PubDate><MedlineDate>{year} Mar-Apr</MedlineDate></PubDate><Abstract>"
            f'<AbstractText Label="AIM">{text.replace("the", "<i>the</i>")}</AbstractText>'
            "<CopyrightInformation>Tide Press.</CopyrightInformation></Abstract></PubmedArticle>"
            for year, text in DATED
        )
        + "</PubmedArticleSet>",
        YEARS,
    ),
    "savedrecs.ciw": Export(
        "Web of Science export",
        "\ufeffFN Clarivate Analytics Web of Science\nVR 1.0\n"
        + "".join(
            f"PT J\nAU Reis, A\n   Sa, J\nAB {text}\nCR Long B, 2001, BOATS\n   Short C, 1999, SHIPS\nPY {year}\nER\n\n"
            for year, text in DATED
        )
        + "EF",
        YEARS | {"authors": ["Reis, A; Sa, J"] * 2},
    ),
    "savedrecs.txt": Export(
        "Web of Science export",
        (
            "PT\tTI\tAB\tPY\r\n"
            + "".join(
                f"J\tOn the many boats of the northern coast\t{text}\t{year}\t\r\n" for year, text in DATED
            )
        ).encode("utf-16"),
        {"PY": ["2019", "2021"]},
    ),
}

NEWS = {
    "nexis german.txt": Export(
        "Nexis export",
        "\ufeff"
        + "".join(
            f"\n      Dokument {n} von 2\n\n     Hafenblatt\n\n"
            f"     Donnerstag 4. März 2021\n\n{title}\n\nAUTOR: Ana Reis\n\n"
            f"LÄNGE: 7 Wörter\n\n{text}\n\nUPDATE: 5. März 2021\n\nSPRACHE: GERMAN\n\n     Copyright 2021 Hafenblatt\n"
            for n, (title, text) in enumerate(HEADED, 1)
        ),
        TITLES | {"date": ["4. März 2021"] * 2, "author": ["Ana Reis"] * 2},
    ),
    "nexis uni.rtf": Export(
        "Nexis export",
        rtf(
            "Date and Time: 5 March 2021\nJob Number: 123\nDocuments (2)\n1. Ferry sails\n2. Gulls gather\n"
            + "".join(
                f"{title}\nHarbour Post\nMarch 4, 2021 Thursday\nCopyright 2021 Harbour Post\nLength:\\~7 words\n"
                f"Body\n{text}\nClassification\nLanguage:\\~ENGLISH\nLoad-Date:\\~March 5, 2021\nEnd of Document\n"
                for title, text in HEADED
            )
        ),
        TITLES | {"date": ["March 4, 2021"] * 2, "source": ["Harbour Post"] * 2},
    ),
    "factiva.rtf": Export(
        "Factiva export",
        rtf(
            "".join(
                f"News\n{title}\nAna Reis\n1,207 words\n4 March 2021\n06:10\nHarbour Post\nHPOST\nEnglish\n"
                f"\\'a9 2021 Harbour Post\n{text}\nDocument HPOST00020210304eh340000a\n"
                for title, text in HEADED
            )
            + "Search Summary\nText ferry\n"
        ),
        TITLES | {"date": ["4 March 2021"] * 2, "source": ["Harbour Post"] * 2},
    ),
    "factiva.html": Export(
        "Factiva export",
        "<html><body>"
        + "".join(
            "<table>"
            + "".join(
                f"<tr><td><b>{tag}</b>&nbsp;</td><td>{value}</td></tr>"
                for tag, value in [
                    ("HD", title),
                    ("WC", "7 words"),
                    ("PD", "4 March 2021"),
                    ("LP", f"<p>{text}</p>"),
                    ("NS", "gcat : General News"),
                    ("AN", "Document HPOST00020210304eh340000a"),
                ]
            )
            + "</table>"
            for title, text in HEADED
        ),
        TITLES | {"date": ["4 March 2021"] * 2},
    ),
}

MESSAGES = {
    "html only.eml": Export(
        "Email",
        "From: =?utf-8?q?Jo=C3=A3o?= <j@example.org>\r\nDate: Thu, 4 Mar 2021 06:10:00 +0100\r\n"
        "Content-Type: text/html; charset=unknown-8bit\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
        f'<p>{A[:7]}=\r\n{A[7:]}</p><p>{B}</p><div class=3D"gmail_quote">Did it leave?</div>',
        {"from": ["João <j@example.org>"], "date": ["2021-03-04"]},
    ),
    "takeout.mbox": Export(
        "Email",
        "".join(
            f"From 17@xxx Thu Mar 04 06:10:00 +0000 2021\nX-GM-THRID: 17\nSubject: {title}\n"
            f"Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/plain\n\n{text}\n\n"
            "On Wed, 3 Mar 2021 at 09:00, Ana Reis <ana@example.org>\nwrote:\n\n> Did it leave?\n\n"
            "--b\nContent-Disposition: attachment; filename=a.txt\n\nThe timetable for March.\n--b--\n\n"
            for title, text in HEADED
        ),
        {"subject": TITLES["title"]},
    ),
    "mailing list.txt": Export(
        "Email",
        "".join(
            f"From ana at example.org  Thu Mar  4 06:10:00 2021\nFrom: ana at example.org (Ana Reis)\nSubject: {title}\n"
            f"Message-ID: <1@example.org>\n\n{text}\n"
            f"-------------- next part --------------\nAn attachment was scrubbed...\n\n"
            for title, text in HEADED
        ),
        {"subject": TITLES["title"], "from": ["ana at example.org (Ana Reis)"] * 2},
    ),
    "whatsapp spanish.txt": Export(
        "WhatsApp chat",
        "14/3/21, 6:09\u202fa.\u00a0m. - Los mensajes están cifrados.\n"
        "14/3/21, 6:10\u202fa.\u00a0m. - Ana: <Multimedia omitido>\n"
        + "".join(f"14/3/21, 6:11\u202fp.\u00a0m. - {name}: {text}\n" for name, text in SAID),
        SPEAKERS | {"date": ["14/3/21"] * 2},
    ),
    "whatsapp finnish.zip": Export(
        "WhatsApp chat",
        zipped({"_chat.txt": "".join(f"[14.3.2021 klo 6.10.18] {name}: {text}\r\n" for name, text in SAID)}),
        SPEAKERS,
    ),
    "whatsapp chinese.txt": Export(
        "WhatsApp chat", "".join(f"2021/3/14 晚上8:10 - {name}: {text}\n" for name, text in SAID), SPEAKERS
    ),
    "telegram account.json": Export(
        "Telegram export",
        json.dumps(
            {
                "about": "Here is the data you requested.",
                "chats": {
                    "list": [
                        {
                            "name": "Quay",
                            "messages": [
                                {"id": 1, "type": "service", "text": "", "action": "create_group"},
                                {
                                    "id": 2,
                                    "type": "message",
                                    "from": "Ana",
                                    "text": [A[:4], {"type": "bold", "text": A[4:]}],
                                },
                            ],
                        }
                    ]
                },
                "left_chats": {
                    "list": [
                        {
                            "name": "Pier",
                            "messages": [{"id": 3, "type": "message", "from": "João", "text": B}],
                        }
                    ]
                },
            }
        ),
        SPEAKERS | {"chat": ["Quay", "Pier"]},
    ),
    "telegram.html": Export(
        "Telegram export",
        '<!DOCTYPE html><html><body><div class="page_header"><div class="text bold">Quay</div></div><div class="history">'
        '<div class="message service" id="message-1"><div class="body details">4 March 2021</div></div>'
        + "".join(
            f'<div class="message default clearfix" id="message2"><div class="body"><div class="pull_right date details" '
            f'title="04.03.2021 06:10:00 UTC+01:00">06:10</div>{name}<div class="text">{text}</div></div></div>'
            for name, text in (('<div class="from_name">\nAna\n</div>', A), ("", B))
        ),
        {"speaker": ["Ana", "Ana"], "date": ["2021-03-04"] * 2, "chat": ["Quay"] * 2},
    ),
    "instagram.json": Export(
        "Messenger export",
        json.dumps(
            {
                "participants": [{"name": "Ana"}],
                "messages": [
                    {"sender_name": "Ana", "timestamp_ms": 1614838300000, "content": "Liked a message"},
                    {"sender_name": "JoÃ£o", "timestamp_ms": 1614838260000, "content": B},
                    {"sender_name": "Ana", "timestamp_ms": 1614838200000, "content": A},
                ],
            }
        ),
        SPEAKERS | {"date": ["2021-03-04 06:10", "2021-03-04 06:11"]},
    ),
    "messenger encrypted.json": Export(
        "Messenger export",
        json.dumps(
            {
                "participants": ["Ana", "João"],
                "threadName": "Quay",
                "messages": [
                    {"senderName": name, "text": text, "timestamp": 1614838200000, "type": "text"}
                    for name, text in SAID
                ],
            }
        ),
        SPEAKERS | {"chat": ["Quay"] * 2},
    ),
    "twitter archive.zip": Export(
        "Twitter archive",
        zipped(
            {
                "data/like.js": 'window.YTD.like.part0 = [{"like": {"fullText": "Not my own words."}}]',
                "data/tweets-part1.js": "window.YTD.tweets.part1 = "
                + json.dumps(
                    [
                        {
                            "tweet": {
                                "full_text": f"{text} &amp; https://t.co/x",
                                "created_at": "Thu Mar 04 06:10:00 +0000 2021",
                            }
                        }
                        for text in (A, B)
                    ]
                ),
            }
        ),
        {"date": ["2021-03-04"] * 2},
    ),
    "2013_03.js": Export(
        "Twitter archive",
        "Grailbird.data.tweets_2013_03 = \n"
        + json.dumps(
            [
                {"text": A, "created_at": "2013-03-04 06:10:00 +0000"},
                {"text": f"RT @ana: {B}", "created_at": ""},
            ]
        ),
        {"date": ["2013-03-04", ""], "kind": ["post", "repost"]},
    ),
    "RS_2021-03.zst": Export(
        "Reddit dump",
        zstd.compress(
            lines(
                *(
                    {"subreddit": "boats", "created_utc": 1614838200, "title": text, "selftext": "[removed]"}
                    for text in (A, B)
                )
            ).encode()
        ),
        {"subreddit": ["boats"] * 2, "created_utc": ["2021-03-04 06:10"] * 2},
    ),
    "RC_2009-03.bz2": Export(
        "Reddit dump",
        bz2.compress(
            lines(
                *(
                    {
                        "subreddit": "boats",
                        "created_utc": "1236147000",
                        "author": name,
                        "body": f"&gt; Did it?\n\n[{text}](/r/boats)",
                    }
                    for name, text in SAID
                )
            ).encode()
        ),
        {"author": ["Ana", "João"]},
    ),
}

SUBTITLES = {
    "rolling.srt": Export(
        "Subtitles",
        "1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}<i>The ferry left</i>\r\n\r\n"
        "2\r\n00:00:02,000 --> 00:00:03,000\r\nThe ferry left\r\nthe harbour at dawn.\r\n\r\n"
        f"3\r\n00:00:03,000 --> 00:00:04,000\r\n[horn sounds]\r\n- {B}\r\n",
    ),
    "teams.vtt": Export(
        "Subtitles",
        "WEBVTT\n\nNOTE made by a machine\n\nSTYLE\n::cue { color: red }\n\n"
        + "".join(
            f"7f3a/{n}-0\n00:0{n}.000 --> 00:0{n}.900 align:start\n<v {name}>{text}</v>\n\n"
            for n, (name, text) in enumerate(SAID)
        ),
        SPEAKERS,
    ),
    "captions.sbv": Export("Subtitles", f"0:00:01.000,0:00:02.000\n{A}\n\n0:00:02.000,0:00:03.000\n{B}\n"),
}

BOOKS = {
    "history.xml.bz2": Export(
        "MediaWiki dump",
        bz2.compress(
            '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo><sitename>Wiki</sitename></siteinfo>'
            "<page><title>Ferry</title><ns>0</ns><revision><text>An older text.</text></revision><revision><text>"
            "{{Infobox|a=b}}The '''ferry''' left the [[port|harbour]] at dawn.&lt;ref&gt;Long, B.&lt;/ref&gt;\n\n"
            f"[[File:A.jpg|thumb|A [[boat]]]]{B}\n[[Category:Boats]]</text></revision></page>"
            "<page><title>Talk:Ferry</title><ns>1</ns><revision>"
            "<text>Is it so?</text></revision></page></mediawiki>".encode()
        ),
        {"title": ["Ferry"]},
    ),
    "special export.xml": Export(
        "MediaWiki dump",
        "<mediawiki><page><title>Boat</title><redirect/><revision><text>#WEITERLEITUNG [[Ferry]]</text></revision></page>"
        "<page><title>Ferry</title><revision><timestamp>2021-03-04T06:10:00Z</timestamp><text>__NOTOC__\n"
        f"{A}\n{{| class=wikitable\n| low || tide\n|}}\n* {B}&lt;!-- to do --&gt;\n"
        f"[[de:Fähre]]</text></revision></page></mediawiki>",
        {"date": ["2021-03-04"]},
    ),
    "wiki_01": Export(
        "WikiExtractor output",
        f'<doc id="1" url="?curid=1" title="The "Tern"">\nThe "Tern"\n\n{A}\n</doc>\n'
        f'<doc id="2" url="?curid=2" title="Gulls">\nGulls\n\n'
        f'Gulls followed it over the &lt;a href="Inlet"&gt;bay&lt;/a&gt;.\n</doc>\n',
        {"title": ['The "Tern"', "Gulls"]},
    ),
    "wiki_02": Export(
        "JSON",
        lines(
            *(
                {"id": "1", "revid": "7", "url": "?curid=1", "title": title, "text": text}
                for title, text in HEADED
            )
        ),
        TITLES,
    ),
    "gutenberg 2004.txt": Export(
        "Project Gutenberg book",
        "The Project Gutenberg EBook of Tides\r\n\r\nTitle: Tides\r\n\r\nAuthor: Ana Reis\r\n\r\n"
        "***START OF THE PROJECT GUTENBERG EBOOK TIDES AND\r\nFERRIES***\r\n\r\nE-text prepared by a volunteer\r\n\r\n"
        f"{A.replace('ferry', '_ferry_')}\r\n\r\n[Illustration: A boat]\r\n\r\n{B}\r\n\r\n"
        "End of Project Gutenberg's Tides\r\n\r\n"
        "***END OF THE PROJECT GUTENBERG EBOOK TIDES***\r\n\r\nThe licence follows here.",
        {"title": ["Tides"], "author": ["Ana Reis"]},
    ),
    "gutenberg.html": Export(
        "HTML",
        "<html><body><pre>\nThe Project Gutenberg EBook of Tides\n\nTitle: Tides\n\n"
        f'*** START OF THIS PROJECT GUTENBERG EBOOK TIDES ***\n</pre><p>{A}<span class="pagenum">[Pg 2]</span></p><p>{B}</p>'
        "<pre>\n*** END OF THIS PROJECT GUTENBERG EBOOK TIDES ***\n\nThe licence follows here.</pre></body></html>",
    ),
    "aozora.txt": Export(
        "Aozora Bunko text",
        f"港\r\n山田花子\r\n\r\n{'-' * 55}\r\n【テキスト中に現れる記号について】\r\n\r\n"
        f"《》：ルビ\r\n（例）船《ふね》\r\n{'-' * 55}\r\n"
        "［＃２字下げ］朝の｜船《ふね》が港《みなと》を出た。\r\n\r\n底本：「港」港書房\r\n入力：山田\r\n".encode(
            "cp932"
        ),
        {"title": ["港"], "author": ["山田花子"]},
        ("朝の船が港を出た。",),
    ),
    "aozora.html": Export(
        "HTML",
        '<?xml version="1.0"?>\n<html><body><div class="main_text">朝の<ruby>'
        "<rb>船</rb><rp>（</rp><rt>ふね</rt><rp>）</rp></ruby>"
        'が港を出た。<span class="notes">［＃改ページ］</span></div>'
        '<div class="bibliographical_information">底本：「港」港書房</div>'
        '<div class="notation_notes">表記について</div></body></html>',
        sentences=("朝の船が港を出た。",),
    ),
}

SCANS = {
    "alto 4.xml": Export(
        "ALTO (OCR)",
        '<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Description><fileName>a scan</fileName></Description><Page>'
        f"<TopMargin><TextBlock>{alto_line('Harbour Post')}</TextBlock></TopMargin><PrintSpace><ComposedBlock><TextBlock>"
        + alto_line("The ferry left the har", '<HYP CONTENT="-"/>')
        + alto_line("bour at dawn.")
        + f"</TextBlock></ComposedBlock><TextBlock>{alto_line(B)}</TextBlock></PrintSpace></Page></alto>",
    ),
    "alto by lines.xml": Export(
        "ALTO (OCR)",
        '<?xml version="1.0"?>\n<!-- from a scanner -->\n<alto>'
        + "".join(
            f'<Page><PrintSpace><TextBlock><TextLine><String CONTENT="{text}"/></TextLine></TextBlock></PrintSpace></Page>'
            for text in (A, B)
        )
        + "</alto>",
    ),
    "page in order.xml": Export(
        "PAGE (OCR)",
        '<PcGts xmlns="urn:page"><Page><RegionRefIndexed index="0" regionRef="a"/>'
        '<RegionRefIndexed index="1" regionRef="b"/>'
        f'<TextRegion id="b">{equivalent(B)}</TextRegion>'
        f'<TextRegion id="h" type="header">{equivalent("Harbour Post")}</TextRegion>'
        f'<TextRegion id="a"><TextLine>{equivalent("The ferry left the har¬")}</TextLine>'
        f"<TextLine>{equivalent('bour at dawn.')}</TextLine>"
        f"{equivalent(A)}</TextRegion></Page></PcGts>",
    ),
    "page with a table.xml": Export(
        "PAGE (OCR)",
        "<PcGts><Page><TextRegion><TextLine>"
        + "".join(f"<Word>{equivalent(word)}</Word>" for word in A.split())
        + f"</TextLine></TextRegion><TableRegion><TableCell><TextLine>{equivalent(B)}"
        "</TextLine></TableCell></TableRegion></Page></PcGts>",
    ),
    "tesseract.hocr": Export(
        "hOCR",
        "<?xml version='1.0'?>\n<html><head><title></title></head><body><div class='ocr_page' id='page_1'>"
        f"<p class='ocr_par'>{hocr_line('The ferry left the har-')}{hocr_line('bour at dawn.')}</p>"
        f"<p class='ocr_par'>{hocr_line(B)}</p></div></body></html>",
    ),
    "ocropus.html": Export(
        "hOCR",
        '<html><head><title>OCR Results</title></head><body><div class="ocr_page">'
        f'<span class="ocr_line">{A}</span><br/><span class="ocr_line">{B}</span></div></body></html>',
    ),
}

WITH_LEMMAS = {
    "documents.conllu": Export(
        "CoNLL-U",
        "".join(
            f"# newdoc id = d{n}\n# text = {text}\n{tagged(text, TOKEN, chr(10))}\n7.1\tgone\tgo\t_\t_\t_\t_\t_\t_\t_\n\n"
            for n, text in enumerate((A, B))
        ),
        {"document": ["documents.conllu, d0", "documents.conllu, d1"]},
    ),
    "conll-x.txt": Export("CoNLL-U", "\r\n\r\n".join(tagged(text, TOKEN, "\r\n") for text in (A, B))),
    "sketch engine.vert": Export(
        "Vertical text",
        "".join(
            f'<doc id="G1" year={year} ship="Ana\'s">\n<s>\n'
            + tagged(text, "{word}\tNN\t{lemma}-n ", "\n<g/>\n")
            + "\n</s>\n</doc>\n"
            for year, text in DATED
        ),
        YEARS | {"ship": ["Ana's"] * 2},
    ),
    "treetagger.txt": Export("Vertical text", tagged(f"{A} {B}", "{word}\tNN\t{lemma}", "\n")),
    "tagant.txt": Export("Tagged text", "\n".join(tagged(text, "{word}_NN_{lemma}") for text in (A, B))),
}

TAGGED = {
    "brown": Export("Tagged text", "".join(f"\n\n\t{tagged(text, '{word}/nn-tl')}" for text in (A, B))),
    "claws.txt": Export(
        "Tagged text", "".join(f"<s>\n{tagged(text, '{word}_NN1')}\n</s>\n" for text in (A, B))
    ),
}

EXPORTS = DOCUMENTS | TABLES | REFERENCES | NEWS | MESSAGES | SUBTITLES | BOOKS | SCANS | WITH_LEMMAS | TAGGED
