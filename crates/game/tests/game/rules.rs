//! Names, parts and choices.

use moonring::ErrorKind;
use moonring::game::{Choice, Part, Rules};

#[test]
fn names_of_one_game_are_equal() {
    let games = [
        &["kayles", "Kayles", ".77", "0.77", "0.7700"][..],
        &["dawson-kayles", "0.07"],
        &["dawson-chess", "0.137"],
        &["treblecross", "0.007"],
        &["officers", "0.6"],
        &["subtract1,3,4", "subtract4,3,1,3", "subtract1,3-4", "0.3033"],
        &["subtract2-4", "subtract4,2-3,3", "0.0333"],
        &["subtract1-1e18", "subtract1-5,6-10^18"],
        &["allbut2,3,7", "allbut7,2-3"],
        &["0.3F", ".3f0"],
        &["lasker"],
        &["4.", "4.0"],
        &["grundy"],
        &["sphere", "genus0"],
        &["TORUS", "genus1"],
        &["projective", "crosscaps1"],
        &["klein", "crosscaps2"],
    ];
    let parse = |name: &str| name.parse::<Rules>().unwrap();
    let different: std::collections::HashSet<_> = games.concat().into_iter().map(parse).collect();
    assert_eq!(different.len(), games.len());
    for names in games {
        for name in names {
            assert_eq!(parse(name), parse(names[0]));
            assert_eq!(parse(&parse(name).to_string()), parse(name));
        }
    }
}

#[test]
fn parts_as_people_type_them() {
    for (text, expected) in [
        ("7", "nim:7"),
        ("3,", "nim:3"),
        ("3,0,7", "nim:3 nim:0 nim:7"),
        ("Kayles:3,1e6", "kayles:3 kayles:1000000"),
        ("subtract1,2:4,5", "subtract1,2:4 subtract1,2:5"),
        ("nim:1e18,10^18,10**18", &["nim:1000000000000000000"; 3].join(" ")),
        ("nim:2.50E+3,1_000,9.99999999999999999e17", "nim:2500 nim:1000 nim:999999999999999999"),
        (".3f:2^3", "0.3F:8"),
    ] {
        let parts: Vec<_> =
            Part::parse_several(text).unwrap().iter().map(Part::to_string).collect();
        assert_eq!(parts.join(" "), expected);
    }
    for text in ["nim:1,000,000", "1,000", "nim:3,", "nim:3,,5", "3,x"] {
        assert!(Part::parse_several(text).is_err(), "{text}");
    }
    assert!("nim:3,5".parse::<Part>().is_err() && "nim:3/5".parse::<Choice>().is_err());
}

#[test]
fn bad_parts_say_why() {
    for (part, cause) in [
        ("0.7g:5", "`G` is not a digit from 0 to F"),
        ("0.7é:5", "`é` is not a digit"),
        ("2.7:5", "only 0, 4, 8 or C"),
        ("77:5", "no point"),
        ("0.:5", "no digit"),
        ("kales:5", "did you mean `kayles`?"),
        ("xyzzy:5", "try an octal code"),
        ("sprouts:5", "try an octal code"),
        ("dawson:5", "did you mean `dawson-chess`?"),
        (":5", "no game is called"),
        ("subtract:5", "found nothing"),
        ("subtract1,,2:5", "found nothing"),
        ("subtract0,1:5", "at least 1"),
        ("subtract5-2:5", "is empty"),
        ("crosscaps0:5", "is `sphere`"),
        ("genus:5", "a number after `genus`"),
        ("torus:1", "at least 2 points"),
        ("nim:-1", "found `-1`"),
        ("nim:+1", "found `+1`"),
        ("nim:1.5", "found `1.5`"),
        ("nim:", "expected a whole number"),
        ("nim", "expected RULES:SIZE"),
        ("at:roof", "the option `moves`"),
        ("allbut:5", "as in `allbut1,3,4`"),
        ("nim:1.25e1", "found `1.25e1`"),
        ("nim:1e-3", "found `1e-3`"),
        ("nim:e3", "found `e3`"),
        ("0.77", "expected RULES:SIZE"),
    ] {
        let error = part.parse::<Part>().unwrap_err();
        assert!(error.kind() == ErrorKind::Invalid && error.message().contains(cause), "{error}");
    }
}

#[test]
fn sizes_past_the_limits_are_refused() {
    for choice in [
        "1000000000000000001",
        "torus:18446744073709551615",
        "nim:18446744073709551616",
        "genus1000000000000000001:5",
        "subtract1,1000000001:5",
        "subtract1,3-1000000000:5",
        "allbut1-2000000:5",
        "subtract1-2e18:5",
        "nim:1e19",
        "nim:2^64",
        "nim:1e99999999999999999999",
    ] {
        assert_eq!(choice.parse::<Choice>().unwrap_err().kind(), ErrorKind::TooLarge, "{choice}");
    }
    assert!(Part::new("nim".parse().unwrap(), u64::MAX).is_err());
}
