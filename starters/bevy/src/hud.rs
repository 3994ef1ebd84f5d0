//! The racks and a line of text, as Bevy's UI nodes.

use adapter_bevy::raster::stage::{self, Mark};
use bevy::prelude::*;

use crate::set::{Played, Show};

/// The line of text.
#[derive(Component)]
pub struct Caption;

/// A box of a rack. There are as many as there have ever been at once.
#[derive(Component)]
struct RackMark;

/// Adds them.
pub fn plugin(app: &mut App) {
    let place = Node { margin: px(10).all(), ..default() };
    let caption =
        (Caption, Text::default(), TextFont::from_font_size(14.0), TextShadow { offset: Vec2::ONE, ..default() });
    app.world_mut().spawn((caption, place));
    app.add_systems(Update, show_racks.in_set(Show));
}

fn show_racks(
    mut commands: Commands,
    boxes: Query<Entity, With<RackMark>>,
    playback: Res<Played>,
    window: Single<&Window>,
) {
    // A minimized window has no view.
    let Ok(view) = stage::view(&playback, window.size().as_uvec2().into()) else { return };
    let mut boxes = boxes.iter();
    for (index, Mark { rect, color: [r, g, b, a], .. }) in stage::rack_marks(&playback, &view).enumerate() {
        let [left, top, width, height] = rect.map(px);
        let node = Node { position_type: PositionType::Absolute, left, top, width, height, ..default() };
        let entity = boxes.next().unwrap_or_else(|| commands.spawn(RackMark).id());
        commands.entity(entity).insert((
            node,
            BackgroundColor(Color::srgba_u8(r, g, b, a)),
            GlobalZIndex(index as i32),
        ));
    }
    for spare in boxes {
        commands.entity(spare).insert(BackgroundColor(Color::NONE));
    }
}
