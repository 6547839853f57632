//! What kind of file the user has opened or pasted. The engine's own readers decide, in a session made for the purpose.

use tilesh::Puzzle;

/// The commands that open the file. If no reader takes it, they are those whose error says most.
pub fn commands(current: Option<&Puzzle>, name: &str, bytes: &[u8]) -> String {
    let reply_to = |commands: &str| {
        let mut session = crate::new_session();
        session.add_file(name, bytes);
        current.into_iter().for_each(|puzzle| drop(session.load(puzzle.clone())));
        session.execute(commands)
    };
    let (load, new) = (format!("load {name}"), format!("new --puzzle {name}"));
    // While a cycle puzzle is chosen, `load` reads only its pieces.
    let load_sliding = format!("new 3x3; {load}");
    // The same holds for `grade`, unless it is given a goal.
    let grade = |options: &str| format!("grade {name}{options}");
    let unreadable = |commands: &String| {
        let reply = reply_to(&format!("{commands} --time 1ms"));
        (reply.exit_status() == 0).then(|| reply.output().matches("unreadable").count())
    };
    let is_cycles = current.is_some_and(|puzzle| puzzle.definition().is_some());
    let gradings = [Some(grade("")), is_cycles.then(|| grade(" --goal ordered"))].into_iter().flatten();
    if let Some((_, commands)) = gradings.filter_map(|commands| Some((unreadable(&commands)?, commands))).min() {
        return commands;
    }
    match reply_to(&load) {
        reply if reply.exit_status() == 0 => load,
        // It is a definition, though perhaps a faulty one.
        reply if reply.messages().contains(&new) => new,
        _ if reply_to(&load_sliding).exit_status() == 0 => load_sliding,
        _ => load,
    }
}
