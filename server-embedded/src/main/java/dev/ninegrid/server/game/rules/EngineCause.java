package dev.ninegrid.server.game.rules;

/** The reasons for which the engine itself changes a zone's state. */
public enum EngineCause {
    SHOP,
    CONTAINER,
    STORAGE,
    TRADE,
    LOADED,
    LOGGED_IN,
    ARRIVED,
    LOGGED_OUT,
    DEPARTED,
    MIGRATED,
    RELOADED,
    RESTARTED,
    MAP_OBJECT,
    RESPAWN,
    PORTAL,
    FORWARDED,
    DEBUGGER,
    OTHER
}
