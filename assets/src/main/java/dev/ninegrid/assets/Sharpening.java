package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;

/** The Jeweller raises a player's power for gold, at a price that rises each time. */
final class Sharpening implements Game {
    static final Attribute<Integer> POWER =
            Attribute.integer("power", 10).visibleToOwner().saved();

    /** The balance with the Jeweller in saves of version 0.1.0, counted in emeralds. */
    private static final Attribute<Integer> CREDIT =
            Attribute.integer("credit", 0).saved();

    private static final int STEP = 3;
    private static final int GREATEST_POWER = 40;

    @Override
    public void define(Rules rules) {
        rules.declare(POWER, CREDIT);
        rules.on(Event.PlayerJoined.class, joined -> {
            Player player = joined.player();
            if (player.get(CREDIT) > 0) {
                player.add(Score.GOLD, Score.EMERALD_PRICE * player.get(CREDIT));
                player.set(CREDIT, 0);
            }
        });
        rules.onChoice("sharpen", choice -> {
            if (choice.option().equals("pay")) {
                Player player = choice.player();
                Score.pay(player, priceFor(player));
                player.add(POWER, STEP);
                Equipment.refresh(player);
                player.show("gain", "Power " + player.get(Equipment.ATTACK));
                offer(player, choice.unit());
            }
        });
    }

    static void offer(Player player, Unit jeweller) {
        Dialog dialog = player.get(POWER) >= GREATEST_POWER
                ? Dialog.of("sharpen", jeweller.name(), "I cannot raise your power any further.")
                : Dialog.of(
                                "sharpen",
                                jeweller.name(),
                                "Your power is %d, and you have %d gold."
                                        .formatted(player.get(Equipment.ATTACK), player.get(Score.GOLD)))
                        .option("pay", "Pay %d gold for %d more power".formatted(priceFor(player), STEP));
        player.ask(dialog.about(jeweller).option("bye", "Goodbye"));
    }

    private static int priceFor(Player player) {
        return Score.EMERALD_PRICE * (player.get(POWER) - POWER.defaultValue() + STEP);
    }
}
