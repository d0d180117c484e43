use engine_kit::prelude::*;

#[test]
fn scenes_close_in_reverse_and_the_last_one_stays() {
    let mut scenes = SceneStack::new("title");
    assert_eq!(scenes.replace("level"), "title");
    scenes.push("pause");
    scenes.push("options");
    assert!(scenes.iter().eq(&["level", "pause", "options"]));
    assert_eq!([scenes.pop(), scenes.pop(), scenes.pop()], [Some("options"), Some("pause"), None]);
    scenes.push("pause");
    scenes.reset("title");
    assert!(scenes.iter().eq(&["title"]));
}
