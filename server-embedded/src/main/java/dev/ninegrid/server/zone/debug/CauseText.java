package dev.ninegrid.server.zone.debug;

import dev.ninegrid.server.game.rules.Cause;
import dev.ninegrid.server.game.rules.EngineCause;
import dev.ninegrid.server.game.rules.HandlerId;
import dev.ninegrid.text.UserMessage;

/** Says in words what caused a change. A handler's description quotes the game's code, so it is not translated. */
public final class CauseText {
    private CauseText() {}

    /** Such as "event UnitRemoved on Slime #12, after action 'attack' by Ada". */
    public static UserMessage of(Cause cause) {
        return cause instanceof Cause.ByHandler call && call.origin() != null
                ? UserMessage.of("%s, after %s", direct(cause), direct(call.origin()))
                : direct(cause);
    }

    private static UserMessage direct(Cause cause) {
        Cause.Subject subject = cause.subject();
        String name = subject == null ? "" : subject.isPlayer() ? subject.name() : subject.name() + " #" + subject.id();
        if (cause instanceof Cause.ByEngine engine) {
            return of(engine.reason(), name);
        }
        HandlerId handler = ((Cause.ByHandler) cause).handler();
        if (subject == null) {
            return UserMessage.plain(handler.description());
        }
        return handler.isRequest()
                ? UserMessage.of("%s by %s", handler.description(), name)
                : UserMessage.of("%s for %s", handler.description(), name);
    }

    private static UserMessage of(EngineCause reason, String name) {
        return switch (reason) {
            case SHOP -> UserMessage.of("%s using a shop", name);
            case CONTAINER -> UserMessage.of("%s using a container", name);
            case STORAGE -> UserMessage.of("%s using their storage", name);
            case TRADE -> UserMessage.of("a trade that %s confirmed", name);
            case LOADED -> UserMessage.of("the zone opening and loading its saved data");
            case LOGGED_IN -> UserMessage.of("logging in and loading saved data");
            case ARRIVED -> UserMessage.of("arriving from another zone");
            case LOGGED_OUT -> UserMessage.of("logging out");
            case DEPARTED -> UserMessage.of("leaving for another zone");
            case MIGRATED ->
                UserMessage.of("the zone being restored from a snapshot, as when it moves to another node");
            case RELOADED -> UserMessage.of("a reload of the game");
            case RESTARTED -> UserMessage.of("%s restarting the zone", name);
            case MAP_OBJECT -> UserMessage.of("its object on the map");
            case RESPAWN -> UserMessage.of("the respawn of its object on the map");
            case PORTAL -> UserMessage.of("a portal");
            case FORWARDED -> UserMessage.of("a handler in a zone that the player had left");
            case DEBUGGER -> UserMessage.of("%s using the workbench", name);
            case OTHER -> UserMessage.of("the engine");
        };
    }
}
