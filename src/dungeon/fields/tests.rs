use super::*;
use crate::catalog::{FieldType, Group};
use crate::grid::{Cell, Colour, Zone};
use crate::random::Random;

fn read(declared: &str, thing: &str) -> Result<Dungeon, String> {
    let text =
        format!("(version: 2,\n{declared}\nlegend: {{\".\": (center: [{thing}])}}, rows: [\".\"])");
    Dungeon::from_text(&text, "a.ron").map_err(|error| error.to_string())
}

fn only_element(dungeon: &Dungeon) -> &Element {
    &dungeon.grid().block(Cell::new(0, 0)).stack(Zone::Center)[0]
}

#[test]
fn each_type_is_read_as_itself() {
    let dungeon = read(
        r##"fields: [(name: "n", type: Int), (name: "x", type: Float), (name: "t", type: Text),
            (name: "b", type: Bool), (name: "c", type: Colour), (name: "o", type: Choice(["a", "b"])),
            (name: "f", type: File), (name: "at", type: Cell), (name: "k", type: Kind),
            (name: "r", type: Route), (name: "to", type: Reference, list: true)],
        custom: {"n": -3, "x": 2, "t": "hi", "b": true, "c": "#102030", "o": "b", "f": "a/b.ogg",
            "at": "3, 4, -1", "k": "orc", "r": "round", "to": ["gate", 7, ""]},"##,
        "",
    );
    let (dungeon, text) = (dungeon.unwrap(), |it: &str| Some(it.to_owned()));
    let fields = dungeon.fields();
    assert_eq!(
        (fields.int("n"), fields.float("x"), fields.bool("b")),
        (Some(-3), Some(2.0), Some(true))
    );
    assert_eq!(
        ["t", "o", "f", "k", "r"].map(|it| fields.text(it)),
        ["hi", "b", "a/b.ogg", "orc", "round"].map(text)
    );
    assert_eq!(fields.colour("c"), Some(Colour::from_hex(0x102030)));
    assert_eq!(fields.cell("at"), Some(Cell::new(3, 4).on(-1)));
    let targets =
        vec![FieldValue::Element("gate".into()), FieldValue::Object(7), FieldValue::Nothing];
    assert_eq!(fields.list("to"), Some(targets));
    assert_eq!((fields.int("t"), fields.get("undeclared")), (None, None));
}

#[test]
fn a_value_that_is_missing_or_wrong_reads_as_the_default() {
    let dungeon = read(
        r#"classes: [(name: "chest", fields: [(name: "a", type: Int, min: 2, max: 5),
            (name: "b", type: Int, max: 9, default: 4), (name: "c", type: Choice(["x", "y"])),
            (name: "d", type: Kind, default: "orc"), (name: "e", type: Cell), (name: "f", type: Text, list: true)])],"#,
        r#"(kind: "chest", properties: (custom: {"b": 10, "c": "z", "d": ""}))"#,
    );
    let dungeon = dungeon.unwrap();
    let fields = dungeon.fields_of(only_element(&dungeon));
    assert_eq!([fields.int("a"), fields.int("b")], [Some(2), Some(4)]);
    assert_eq!(fields.text("c").as_deref(), Some("x"));
    assert_eq!([fields.get("d"), fields.get("e")], [const { Some(FieldValue::Nothing) }; 2]);
    assert_eq!(fields.list("f"), Some(Vec::new()));
}

#[test]
fn traits_bring_fields_unless_the_kind_declares_its_own() {
    let kind = |fields| {
        format!(
            r#"kinds: [(name: "my:pit", group: Prop, traits: [Trap], fields: [{fields}], look: Model("bones"))],"#
        )
    };
    let damage = |fields| {
        let dungeon = read(&kind(fields), r#""my:pit""#).unwrap();
        let fields = dungeon.fields_of(only_element(&dungeon));
        (fields.declared().count(), fields.int("damage"))
    };
    assert_eq!(damage(""), (1, Some(1)));
    assert_eq!(damage(r#"(name: "damage", type: Int, default: 3)"#), (1, Some(3)));
}

#[test]
fn the_built_in_declarations_are_sound() {
    let catalog = crate::catalog::Catalog::built_in();
    catalog.entries().iter().for_each(|entry| Field::validate_all(entry.fields()).unwrap());
    let names = |kind| Vec::from_iter(catalog.kind_fields(kind).iter().map(|it| &*it.name));
    assert_eq!(names("spawner"), ["mob", "patrol", "at_start"]);
    assert_eq!([names("goblin"), names("pit-trap")], [["chases"], ["damage"]]);
}

#[test]
fn a_bad_declaration_is_refused_with_its_place_and_cause() {
    for (fields, cause) in [
        (r#"(name: " ", type: Int)"#, "has a field with no name"),
        (r#"(name: "a", type: Int), (name: "a", type: Text)"#, r#"has two fields called "a""#),
        (r#"(name: "a", type: Text, min: 1)"#, "which only numbers have"),
        (r#"(name: "a", type: Text, group: Prop)"#, "which only kinds have"),
        (r#"(name: "a", type: Int, min: 1.2, max: 1.8)"#, "with a number between them"),
        (r#"(name: "a", type: Float, max: NaN)"#, "a finite min and max"),
        (r#"(name: "a", type: Choice([]))"#, "one choice or more"),
        (r#"(name: "a", type: Choice(["x", "x"]))"#, "all different"),
        (
            r#"(name: "a", type: Int, max: 3, default: 4)"#,
            "is 4, and must be a whole number of 3 or less",
        ),
        (r#"(name: "a", type: Int, list: true, default: 4)"#, "is 4, and must be a list"),
    ] {
        for (declared, owner) in [
            (format!("fields: [{fields}],"), "the dungeon"),
            (format!(r#"classes: [(name: "c", fields: [{fields}])],"#), r#"the class "c""#),
            (
                format!(
                    r#"kinds: [(name: "a:b", group: Prop, fields: [{fields}], look: Model("bones"))],"#
                ),
                r#"the kind "a:b""#,
            ),
        ] {
            let error = read(&declared, "").unwrap_err();
            assert!([cause, owner, "line 2,"].iter().all(|it| error.contains(it)), "{error}");
        }
    }
    let twice = r#"classes: [(name: "c", fields: []), (name: "c", fields: [])],"#;
    assert!(read(twice, "").unwrap_err().contains("that no other class has"));
    assert!(read(r#"custom: {"a": [[1]]},"#, "").unwrap_err().contains("or a list of those"));
}

#[test]
fn random_declarations_and_values_come_back_from_the_file() {
    use FieldType::*;
    let types = [
        Int,
        Float,
        Text,
        Bool,
        Colour,
        Choice(vec!["a".into()]),
        File,
        Cell,
        Kind,
        Route,
        Reference,
    ];
    let texts = ["", "1,2", "#ff9838", "it's \"龍\"\n"].map(|it| Value::Text(it.into()));
    let numbers = [
        Value::Int(i64::MIN),
        Value::Int(3),
        Value::Float(3.0),
        Value::Float(f64::NAN),
        Value::Bool(true),
    ];
    let singles = [&texts[..], &numbers].concat();
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let (mut fields, mut values) = (Vec::new(), BTreeMap::new());
        for name in ["a", "b c", "\"é\""] {
            let items = Vec::from_iter(
                (0..random.below(3)).map(|_| random.pick(&singles).unwrap().clone()),
            );
            let value =
                items.first().cloned().filter(|_| random.chance(50)).unwrap_or(Value::List(items));
            let mut field = Field::new(name, random.pick(&types).unwrap().clone());
            field.list = random.chance(40);
            field.min = field.holds.is_number().then_some(-0.5);
            field.group = (field.holds == Kind).then_some(Group::Prop);
            field.default = Some(value.clone()).filter(|it| field.read(it).is_ok());
            fields.push(field);
            values.insert(name.to_owned(), value);
        }
        let mut dungeon = read("", r#""chest""#).unwrap();
        let place = dungeon.grid().find(crate::grid::Trait::Container).next().unwrap().0;
        for holder in [Holder::Dungeon, Holder::Element(place)] {
            dungeon.change_values(holder, |all| all.clone_from(&values));
        }
        dungeon.classes_mut().push(Class::new("chest", fields.clone()));
        *dungeon.fields_mut() = fields;
        let again = Dungeon::from_text(&dungeon.to_text(), "a.ron").unwrap();
        assert_eq!(again, dungeon, "seed {seed}");
        assert!(again.fields().declared().all(|it| again.fields().get(&it.name).is_some()));
    }
}
