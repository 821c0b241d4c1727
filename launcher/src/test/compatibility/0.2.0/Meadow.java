import dev.ninegrid.api.*;
import java.time.Duration;

/** The source of game/lib/rules.jar, which was compiled against ninegrid-api 0.2.0. Never build it again. */
public class Meadow implements Game {
    static final Attribute<Integer> DIGS = Attribute.integer("digs", 0).visibleToOwner().saved();
    static final Attribute<Double> DEPTH = Attribute.decimal("depth", 0).saved();
    static final Attribute<String> FINDER = Attribute.text("finder", "").saved();
    static final Attribute<Boolean> OPEN = Attribute.flag("open").saved();

    public void define(Rules rules) {
        rules.declare(DIGS, DEPTH, FINDER, OPEN);
        rules.invariant("no debt", zone -> zone.players().stream().allMatch(player -> player.get(DIGS) >= 0));
        rules.action("dig", dig -> {
            Player player = dig.player();
            player.give("gem", 53);
            player.add(DIGS, 1);
            player.show("sparkle");
            player.startTimer("age", Duration.ofDays(3_650));
            player.zone().set(DEPTH, 1.5);
            player.zone().set(FINDER, player.name());
            player.ask(Dialog.of("find", "A find", "Keep it?").option("keep", "Yes"));
        });
        rules.onChoice("find", choice -> {
            Zone zone = choice.player().zone();
            Unit chest = unit(zone, "chest");
            chest.give("key", 2);
            chest.set(OPEN, true);
            zone.spawn("hare", new Point(10, 10), "Hazel");
            zone.send("李明", "gift", "7");
        });
        rules.onTimer("age", unit -> {});
        rules.on(Event.Message.class, mail -> mail.player().give("gem", Integer.parseInt(mail.text())));
        rules.command("survey", "describes the meadow.", (player, typed) -> {
            Zone zone = player.zone();
            Unit chest = unit(zone, "chest");
            Unit hare = unit(zone, "hare");
            player.tell("%s dug %s deep. The chest has %s, open: %s. %s is at %s, %s. You dug %s times.".formatted(
                    zone.get(FINDER), zone.get(DEPTH), chest.items(), chest.get(OPEN),
                    hare.name(), hare.position().x(), hare.position().y(), player.get(DIGS)));
        });
    }

    private static Unit unit(Zone zone, String kind) {
        return zone.units().stream().filter(unit -> unit.kind().equals(kind)).findAny().orElseThrow();
    }
}
