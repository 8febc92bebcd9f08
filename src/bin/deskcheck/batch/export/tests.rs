use deskcheck::batch::Listing;

use super::*;

#[test]
fn every_systems_export_gives_the_same_listing() {
    let exports = [
        r#"[{"pid": 7, "title": "Wren", "authors": [{"first": "Ada", "last": "Kim", "email": "ada@quoll.edu", "affiliation": "Quoll"}, {"given_name": "Bo", "family_name": "Ødegård"}]}]"#,
        r#"{"notes": [{"id": "x", "number": 7, "content": {"title": {"value": "Wren"}, "authors": {"value": [{"fullname": "Ada Kim", "username": "ada@quoll.edu", "institutions": [{"name": "Quoll"}]}, "Bo Ødegård"]}}}]}"#,
        "paper,title,given_name,family_name,email,affiliation,iscontact\n7,Wren,Ada,Kim,ada@quoll.edu,Quoll,yes\n7,Wren,Bo,Ødegård,,,\n7,Wren,Not,Author,n@a.org,X,nonauthor\n",
        "Papers\n\nPaper ID\tPaper Title\tAuthors\tAuthor Names\tAuthor \
             Emails\n7\tWren\tAda Kim (Quoll)*; Bo Ødegård ()\tKim, Ada*; Ødegård, \
             Bo\tada@quoll.edu*\n",
        "\u{feff}sep=;\r\nID;TITLE;Authors;E-mail;Affiliation\r\n007;Wren;\"Kim, Ada; Ødegård, \
             Bo\";ada@quoll.edu;Quoll\r\n;;;;\r\n",
        r#"<?xml version="1.0"?><Workbook><Worksheet><Table><Row><Cell><Data>Paper ID</Data></Cell><Cell/><Cell><Data>Paper Title</Data></Cell><Cell><Data>Authors</Data></Cell></Row>
               <Row><Cell><Data>7</Data></Cell><Cell ss:Index="3"><Data>Wren</Data></Cell><Cell><Data>Ada Kim (Quoll) &lt;ada@quoll.edu&gt;; Bo Ødegård</Data></Cell></Row></Table></Worksheet></Workbook>"#,
    ];
    let list = |items: &[&str]| {
        items
            .iter()
            .map(|item| item.to_string())
            .collect::<Vec<_>>()
    };
    let expected = Listing {
        title: Some("Wren".into()),
        people: deskcheck::People {
            authors: list(&["Ada Kim", "Bo Ødegård"]),
            emails: list(&["ada@quoll.edu"]),
            affiliations: list(&["Quoll"]),
            doubts: Vec::new(),
        },
        ..Listing::default()
    };
    for export in exports {
        assert_eq!(
            Listing {
                aliases: Vec::new(),
                ..parse(export.as_bytes()).unwrap()["7"].clone()
            },
            expected,
            "{export}"
        );
    }
}

#[test]
fn an_ambiguous_sheet_gets_a_message_that_names_the_column() {
    let message = |sheet: &str| parse(sheet.as_bytes()).unwrap_err().to_string();
    assert!(
        message("Paper ID,Submission ID,Title\n1,2,A\n").contains("“Paper ID” and “Submission ID”")
    );
    assert!(message("ID,Title\n1,A\n1,B\n").contains("“ID” has 1 twice"));
    assert!(message("ID,Title\n1,Fast, and Cheap\n").contains("row 2"));
    assert!(message("Name,Title\nA,B\n").contains("id column"));
}

#[test]
fn a_cell_of_authors_is_read_however_it_is_written() {
    let read = |cell: &str| {
        let mut listing = Listing::default();
        listing.people.add_authors(cell);
        (
            listing.people.authors.join("; "),
            listing.people.doubts.join("; "),
        )
    };
    let cells = [
        "Ada Kim / José van der Berg",
        "Ada Kim¹², José van der Berg2*",
        "Dr. Ada Kim [Quoll]，Prof. José van der Berg, PhD",
        "Ada Kim - Quoll, José van der Berg – Tern University",
        "Kim, Ada and van der Berg, José",
        "Ada Kim, Quoll University; José van der Berg (Tern, Inc.)",
    ];
    for cell in cells {
        assert_eq!(
            read(cell),
            ("Ada Kim; José van der Berg".into(), String::new()),
            "{cell}"
        );
    }
    assert_eq!(read("Ada Kim; tbd"), ("Ada Kim".into(), "tbd".into()));
}

#[test]
fn a_row_that_says_no_is_no_header() {
    let sheet = "ID,Title,Late,Paid\n7,Wren,No,No\nID,Title,Late,Paid\n8,Tern,No,No\n";
    assert_eq!(
        Vec::from_iter(parse(sheet.as_bytes()).unwrap().into_keys()),
        ["7", "8"]
    );
}

#[test]
fn a_note_with_no_number_has_it_in_its_signature() {
    let note = r#"{"id": "xY", "signatures": ["C/Submission7/Authors"], "content": {"paper_type": {"value": "Short"}}}"#;
    assert_eq!(
        parse(note.as_bytes()).unwrap()["7"].track.as_deref(),
        Some("Short")
    );
}
