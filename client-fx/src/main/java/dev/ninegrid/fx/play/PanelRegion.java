package dev.ninegrid.fx.play;

/** The places for panels over the map, in the order in which Tab visits them and Esc closes them. */
enum PanelRegion {
    TOOLBAR,
    /** Cards from the game, and requests from other players. */
    NOTE,
    /** The open interaction, such as a dialog or a shop. */
    WINDOW,
    BOSS,
    /** The state of the connection, and the player's death. */
    BANNERS,
    MAP_TITLE,
    PARTY,
    MINIMAP,
    QUESTS,
    INVENTORY,
    /** Why an action did not work. */
    HINT,
    ACTION_BAR,
    CHAT
}
