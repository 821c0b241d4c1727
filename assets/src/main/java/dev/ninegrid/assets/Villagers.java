package dev.ninegrid.assets;

import dev.ninegrid.api.Area;
import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Villagers wander within their areas. What each says and does depends on its name. */
final class Villagers implements Game {
    private static final Attribute<Integer> TALKS = Attribute.integer("talks", 0);
    /** What the Jeweller has been given toward the next sharpening. */
    private static final Attribute<Integer> CREDIT =
            Attribute.integer("credit", 0).saved();

    private static final Map<String, Integer> PRICES = Map.of("emerald", 1, "sapphire", 3, "ruby", 8);
    private static final int SHARPENING = 3;
    private static final int GREATEST_POWER = 40;
    private static final Map<String, List<String>> LINES = Map.of(
            "Mayor",
                    List.of(
                            "A Golem has taken our cave. Please see to it.",
                            "Bring a friend. You both score for every kill.",
                            "The fountain heals, and so does the Ranger's fire."),
            "Guard",
                    List.of(
                            "This green arch leads to the forest.",
                            "Click a creature, and you keep striking it.",
                            "They wind up before they hit. Step back!"),
            "Fisher",
                    List.of(
                            "Nothing bites here. Try the forest.",
                            "Gems grow back, if you give them a while.",
                            "Hold Shift to run. It scares the fish, mind."),
            "Ranger",
                    List.of(
                            "Slimes are near, and boars across the river.",
                            "The cave is in the far north-east.",
                            "When the Golem raises its arms, run."));

    @Override
    public void define(Rules rules) {
        rules.declare(TALKS, CREDIT);
        rules.on(Event.UnitSpawned.class, spawned -> linger(spawned.unit()));
        rules.on(Event.UnitArrived.class, arrived -> linger(arrived.unit()));
        rules.onTimer(
                "stroll",
                villager -> Respawns.homeOf(villager).map(Area::randomPoint).ifPresent(villager::walkTo));
        rules.action("talk", action -> {
            Unit villager = action.target();
            villager.stop();
            villager.face(action.player().position());
            villager.say(answer(villager, action.player()));
            linger(villager);
        });
    }

    private static void linger(Unit unit) {
        if (unit.kind().equals("villager")) {
            unit.startTimer("stroll", Duration.ofMillis(unit.zone().random().nextInt(4_000, 9_000)));
        }
    }

    private static String answer(Unit villager, Player player) {
        List<String> lines = LINES.getOrDefault(villager.name(), List.of("Good day."));
        return switch (villager.name()) {
            case "Jeweller" -> sharpen(player);
            case "Baker" -> feed(player);
            default -> lines.get((villager.add(TALKS, 1) - 1) % lines.size());
        };
    }

    private static String feed(Player player) {
        if (player.count("berry") >= 3) {
            return "Eat those first, " + player.name() + ".";
        }
        player.give("berry", 3 - player.count("berry"));
        player.show("gain", "Berries");
        return "Berries for the road. Press 2 when it hurts.";
    }

    private static String sharpen(Player player) {
        int before = player.get(StrikeAction.POWER);
        if (before >= GREATEST_POWER) {
            return "No blade is keener. Keep your gems.";
        }
        PRICES.forEach((gem, price) -> {
            player.add(CREDIT, price * player.count(gem));
            player.take(gem, player.count(gem));
        });
        while (player.get(StrikeAction.POWER) < GREATEST_POWER && player.get(CREDIT) >= costFor(player)) {
            player.add(CREDIT, -costFor(player));
            player.add(StrikeAction.POWER, SHARPENING);
        }
        if (player.get(StrikeAction.POWER) == before) {
            return "Bring me gems worth " + (costFor(player) - player.get(CREDIT))
                    + " more, and I'll sharpen your blade.";
        }
        player.show("gain", "Power " + player.get(StrikeAction.POWER));
        return "There, " + player.name() + ". Mind your fingers.";
    }

    /** The price of a sharpening: 3 the first time, and 3 more each time after. */
    private static int costFor(Player player) {
        return player.get(StrikeAction.POWER) - StrikeAction.POWER.defaultValue() + SHARPENING;
    }
}
