package dev.ninegrid.server.zone.entity;

import dev.ninegrid.api.Area;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import java.util.Map;
import java.util.Optional;

/**
 * The implementations of the API's events. The API declares events as interfaces, so that they can gain methods. Each
 * record has its interface's name, which is what logs show.
 */
public final class GameEvents {
    private GameEvents() {}

    public record ZoneStarted(Zone zone, boolean isRestored) implements Event.ZoneStarted {}

    public record ZoneRestored(Zone zone) implements Event.ZoneRestored {}

    public record Reloaded(Zone zone) implements Event.Reloaded {}

    public record PlayerJoined(Player player, Optional<String> fromMap) implements Event.PlayerJoined {}

    public record PlayerLeft(Player player, Optional<String> toMap) implements Event.PlayerLeft {}

    public record Message(Player player, String subject, String text) implements Event.Message {}

    public record MessageReturned(Zone zone, String recipient, String subject, String text)
            implements Event.MessageReturned {}

    public record ItemsExchanged(
            Player player,
            Event.ItemsExchanged.Kind kind,
            Map<String, Integer> gave,
            Map<String, Integer> got,
            Unit other,
            Optional<String> shop)
            implements Event.ItemsExchanged {}

    record UnitSpawned(Unit unit) implements Event.UnitSpawned {}

    record UnitArrived(Unit unit) implements Event.UnitArrived {}

    record Hit(Unit projectile, Optional<Unit> shooter, Optional<Unit> target, Point point, Runnable onPass)
            implements Event.Hit {
        @Override
        public void passThrough() {
            onPass.run();
        }
    }

    record UnitRemoved(Unit unit) implements Event.UnitRemoved {}

    record AreaEntered(Unit unit, Area area) implements Event.AreaEntered {}

    record AreaLeft(Unit unit, Area area) implements Event.AreaLeft {}

    record Frame(Zone zone) implements Event.Frame {}

    record Timer(Zone zone, String name, Optional<Unit> unit) implements Event.Timer {}
}
