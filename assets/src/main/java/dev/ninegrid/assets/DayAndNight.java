package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Zone;
import java.time.Duration;
import java.util.List;

/** The town's day, which starts with the server and lasts twelve minutes. */
final class DayAndNight implements Game {
    private record Phase(String tint, Duration length) {}

    private static final List<Phase> PHASES = List.of(
            new Phase("#ffffff", Duration.ofMinutes(7)),
            new Phase("#d8a890", Duration.ofMinutes(1)),
            new Phase("#5a68a8", Duration.ofMinutes(3)),
            new Phase("#c8b8d0", Duration.ofMinutes(1)));
    private static final Attribute<Integer> PHASE = Attribute.integer("phase", 0);
    private static final Duration FADE = Duration.ofSeconds(40);

    @Override
    public void define(Rules rules) {
        rules.declare(PHASE);
        rules.on(Event.ZoneStarted.class, started -> {
            if (started.zone().map().equals("town")) {
                begin(started.zone(), 0);
            }
        });
        rules.onZoneTimer("phase", zone -> begin(zone, (zone.get(PHASE) + 1) % PHASES.size()));
    }

    private static void begin(Zone zone, int index) {
        zone.set(PHASE, index);
        zone.setTint(PHASES.get(index).tint(), FADE);
        zone.startTimer("phase", PHASES.get(index).length());
    }
}
