use engine_core::Event;
use engine_core::input::{InputEvent, PadEvent, PadId};
use engine_core::prelude::*;
use engine_core::window::WindowEvent;

use crate::rig::bindings;

#[test]
fn every_control_has_a_name_of_its_own_in_any_letter_case() {
    for control in Control::all() {
        let name = control.to_string();
        for spelling in [name.to_lowercase(), name.to_uppercase(), name] {
            assert_eq!(spelling.parse::<Control>().unwrap(), control);
        }
    }
    assert_eq!(["KeyW", "w"].map(|name| name.parse::<Control>().unwrap()), [Key::W.into(); 2]);
}

#[test]
fn bindings_serialise_as_names_that_a_person_can_edit() {
    let json = serde_json::to_string(&bindings()).unwrap();
    assert!(json.contains(r#""jump":["Space","KeyZ","PadSouth"]"#), "{json}");
    assert_eq!(serde_json::from_str::<Bindings>(&json).unwrap(), bindings());
    assert_eq!(
        postcard::from_bytes::<Bindings>(&postcard::to_stdvec(&bindings()).unwrap()).unwrap(),
        bindings()
    );

    let edited = serde_json::from_str::<Bindings>(r#"{"actions": {"jump": ["wheelup"]}}"#);
    assert_eq!(edited.unwrap(), Bindings::new().action("jump", Wheel::Up));
    let misspelt = serde_json::from_str::<Bindings>(r#"{"actions": {"jump": ["Spcae"]}}"#);
    assert!(misspelt.unwrap_err().to_string().starts_with(r#""Spcae" is not a key or button"#));
}

/// Old recordings hold these bytes. If this fails, a variant was put anywhere but at the end.
#[test]
fn events_keep_their_stored_form() {
    let pad = |event| InputEvent::Pad(PadId(2), event);
    let (one, zero) = (1f32.to_le_bytes(), [0; 4]);
    let vector = |start: &[u8]| [start, &one, &zero].concat();
    let input = [
        (InputEvent::Key(Key::Space, true), vec![0, 50, 1]),
        (InputEvent::Key(Key::Lang2, false), vec![0, 125, 0]),
        (InputEvent::Mouse(MouseButton::Forward, true), vec![1, 4, 1]),
        (InputEvent::CursorAt(Vec2::X), vector(&[2])),
        (InputEvent::LockedMotion(Vec2::X), vector(&[3])),
        (InputEvent::Wheel(Vec2::X), vector(&[4])),
        (InputEvent::Typed(Typed::Char('z')), vec![5, 0, 1, b'z']),
        (InputEvent::Typed(Typed::Enter), vec![5, 7]),
        (InputEvent::Composing("n".into()), vec![6, 1, b'n']),
        (InputEvent::KeyCap(Key::W, 'z'), vec![7, 22, 1, b'z']),
        (pad(PadEvent::Connected { name: "P".into(), rumbles: true }), vec![8, 2, 0, 1, b'P', 1]),
        (pad(PadEvent::Disconnected), vec![8, 2, 1]),
        (pad(PadEvent::Button(PadButton::RightStickDown, 1.0)), [[8, 2, 2, 24], one].concat()),
        (pad(PadEvent::Stick(Stick::Right, Vec2::X)), vector(&[8, 2, 3, 1])),
        (InputEvent::Touch(5, Some(Vec2::X)), vector(&[10, 5, 1])),
    ];
    for (event, bytes) in input {
        assert_eq!(postcard::from_bytes(&[&[1], &*bytes].concat()), Ok(Event::Input(event)));
    }
    let window = [
        (WindowEvent::Resized(uvec2(3, 4)), vec![0, 3, 4]),
        (WindowEvent::ScaleFactor(1.0), [&[1][..], &one].concat()),
        (WindowEvent::Focused(true), vec![2, 1]),
        (WindowEvent::CloseRequested, vec![3]),
        (WindowEvent::Fullscreen(true), vec![4, 1]),
        (WindowEvent::Insets([0.0; 4]), [&[5][..], &[0; 16]].concat()),
    ];
    for (event, bytes) in window {
        assert_eq!(postcard::from_bytes(&[&[0], &*bytes].concat()), Ok(Event::Window(event)));
    }
}
