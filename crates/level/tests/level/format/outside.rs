//! Real games' files, against answers that were found by other programs.

use moonring::Budget;
use moonring::maze::{Goal, Legend, Level, Reader, audit};
use moonring_testing::{shared, shared_table};

use super::{bare, steps, with};

fn shipped(name: &str) -> String {
    let folder = moonring_testing::project("examples/legends");
    std::fs::read_to_string(folder.join(format!("{name}.toml"))).unwrap()
}

fn levels(reader: &Reader, file: &str) -> Vec<Level> {
    reader.read(shared(&format!("maze/{file}")), &Budget::new()).unwrap()
}

fn starter(file: &str) -> Reader {
    let path = shared(&format!("maze/{file}"));
    let text = std::fs::read_to_string(&path).unwrap();
    with(&Legend::starter(&text, Some(&path), &Budget::new()).unwrap())
}

fn number(text: &str) -> usize {
    text.parse().unwrap()
}

#[test]
#[ignore = "reads outside data"]
fn key_task() {
    let answers = std::fs::read_to_string(shared("maze/key-task/k.out")).unwrap();
    let answers: Vec<_> =
        answers.lines().map(|line| line.split(' ').find_map(|w| w.parse().ok())).collect();
    for reader in [with(&shipped("key-task")), starter("key-task/k.in")] {
        assert_eq!(levels(&reader, "key-task/k.in").iter().map(steps).collect::<Vec<_>>(), answers);
    }
}

#[test]
#[ignore = "reads outside data"]
fn vaults() {
    for row in shared_table("maze/vaults/answers.tsv") {
        assert_eq!(
            steps(&levels(&Reader::new(), &format!("vaults/{}", row[0]))[0]),
            Some(number(&row[1])),
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "reads outside data"]
fn vglc() {
    let reader = Reader::new().with_legend(Legend::named("vglc").unwrap());
    for row in shared_table("maze/vglc/answers.tsv") {
        let level = &levels(&reader, &format!("vglc/{}", row[0]))[0];
        let audit = audit(level, &Budget::new());
        assert_eq!(audit.solution().steps(), row[2].parse().ok(), "{row:?}");
        assert_eq!(audit.soft_lock().unwrap().is_some(), row[3] == "yes", "{row:?}");
        assert_eq!(level.remarks(), [""; 0]);
    }
}

#[test]
#[ignore = "reads outside data"]
fn movingai() {
    for row in shared_table("maze/movingai/answers.tsv") {
        let [x, y, to_x, to_y, answer] = [0, 1, 2, 3, 4].map(|column| number(&row[column]));
        let reader = Reader::new().with_start(y, x).with_exit(to_y, to_x);
        assert_eq!(steps(&levels(&reader, "movingai/random-32-32-10.map")[0]), Some(answer));
    }
}

#[test]
#[ignore = "reads outside data"]
fn ldtk() {
    for row in shared_table("maze/ldtk/answers.tsv") {
        for (legend, answer) in
            [("ldtk-top-down-keys", &row[2]), ("ldtk-top-down-buttons", &row[3])]
        {
            let reader = with(&shipped(legend).replace("Rifle", &row[1])).with_world();
            assert_eq!(
                steps(&levels(&reader, &format!("ldtk/{}", row[0]))[0]),
                Some(number(answer)),
                "{row:?}"
            );
        }
    }
    let file = "ldtk/Typical_TopDown_example.ldtk";
    for reader in [Reader::new(), starter(file)] {
        assert_eq!(steps(&levels(&reader.with_world().with_exit(5, 57), file)[0]), Some(150));
    }
    assert!(steps(&levels(&with(&shipped("ldtk-entities")), "ldtk/Entities.ldtk")[0]).is_some());
}

#[test]
#[ignore = "reads outside data"]
fn tiled() {
    for row in shared_table("maze/tiled/answers.tsv") {
        let game = row[0].split('/').next().unwrap();
        let file = format!("tiled/{}", row[0]);
        let answer = |reader: Reader| steps(&levels(&reader, &file)[0]);
        let started = |reader: Reader| reader.with_start(number(&row[2]), number(&row[1]));
        let mut answers = vec![answer(started(with(&shipped(game))))];
        if game == "six-moves" {
            answers.extend([Reader::new(), starter(&file)].map(started).map(answer));
        } else {
            answers.extend([with(&shipped(game)), Reader::new().with_exit(93, 66)].map(answer));
        }
        assert_eq!(answers, [Some(number(&row[3])); 3], "{row:?}");
    }
}

#[test]
#[ignore = "reads outside data"]
fn files_with_no_published_answer_read_alike_by_guess_and_by_starter() {
    let dark = [1, 3].map(|n| format!("tiled/lost-in-the-dark/Map_Level{n}_Lost_In_The_Dark.tmx"));
    for file in &dark {
        let level = &levels(&with(&shipped("lost-in-the-dark")), file)[0];
        assert_eq!((level.walkers(), level.key_kinds().collect()), (1, vec!["key", "plate"]));
    }
    for file in [&dark[0], &dark[1], "tiled/dungeon-racer/test.tmx", "ldtk/Entities.ldtk"] {
        let read = |reader: Reader| bare(&levels(&reader.with_goal(Goal::Keys), file)[0]);
        assert_eq!(read(starter(file)), read(Reader::new()), "{file}");
    }
}

#[test]
#[ignore = "reads outside data"]
fn whole_games_read_and_are_stored() {
    for row in shared_table("maze/worlds/answers.tsv") {
        let level = &levels(&Reader::new(), &format!("worlds/{}", row[0]))[0];
        assert_eq!(level.goal(), Goal::Win);
        assert_eq!(&Level::parse(&level.to_json()).unwrap(), level, "{row:?}");
    }
}
