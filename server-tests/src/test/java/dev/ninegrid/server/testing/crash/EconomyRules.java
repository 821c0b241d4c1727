package dev.ninegrid.server.testing.crash;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * The game of the {@link CrashSimulation}. Each player and each public zone's chest starts with a stock of every item, and all
 * other rules only move items. Handlers may throw between any two changes.
 */
public final class EconomyRules implements Game {
    static final String DATA = """
            {"id": "economy", "start": "east", "maps": {"west": {"capacity": 3}},
             "units": {"chest": {"saved": true}, "bag": {"saved": true}},
             "items": {"coin": {}, "gem": {}, "key": {}, "token": {}}, "trade": {"range": 100},
             "shops": {"mint": {"currency": "coin", "sells": {"token": 2}, "buys": {"token": 2}}}}""";
    static final List<String> ITEMS = List.of("coin", "gem", "key");
    static final List<String> PLAYERS = List.of("Ada", "Bo", "Cy", "Di", "Ed");
    static final int STOCK = 100;

    /** The shop sells tokens and buys them back at this price, so a token counts as that many coins. */
    static final int TOKEN_PRICE = 2;

    /** Coins, in a zone's attribute. */
    static final Attribute<Integer> BANK = Attribute.integer("bank", 0).saved();

    static final Attribute<Boolean> BORN = Attribute.flag("born").saved();

    /** The commands that players choose from. */
    final List<String> commands = new ArrayList<>();

    /** The players who have answered {@code /here}. */
    final List<Player> answered = new ArrayList<>();

    private final RandomGenerator random;
    private final BooleanSupplier throwsNow;
    private final Consumer<String> count;
    private final IdentityHashMap<Zone, Player> lastToLeave = new IdentityHashMap<>();

    /** A bug in a handler. */
    public static final class Bug extends RuntimeException {
        private static final long serialVersionUID = 1;

        Bug() {
            super("a bug in the rules", null, false, false);
        }
    }

    /** @param count is told the name of each thing that a handler has done to its end */
    EconomyRules(RandomGenerator random, BooleanSupplier throwsNow, Consumer<String> count) {
        this.random = random;
        this.throwsNow = throwsNow;
        this.count = count;
    }

    @Override
    public void define(Rules rules) {
        rules.declare(BANK, BORN);
        rules.on(Event.ZoneStarted.class, started -> {
            if (started.zone().instanceKey().isEmpty()) {
                stock(started.zone().spawn("chest", new Point(3, 3)));
            }
        });
        rules.on(Event.PlayerJoined.class, joined -> {
            if (!joined.player().get(BORN)) {
                joined.player().set(BORN, true);
                stock(joined.player());
            }
        });
        rules.on(Event.PlayerLeft.class, left -> {
            lastToLeave.put(left.zone(), left.player());
            any(left.zone(), "chest").ifPresent(chest -> move(left.player(), chest));
        });
        rules.on(Event.Message.class, message -> {
            mayThrow();
            message.player().give(message.subject(), Integer.parseInt(message.text()));
            mayThrow();
            count.accept("message received");
        });
        rules.on(Event.ItemsExchanged.class, exchanged -> {
            mayThrow();
            count.accept("exchange: " + exchanged.kind());
        });
        rules.onTimer("decay", bag -> empty(bag, any(bag.zone(), "chest").orElseThrow()));
        rules.command("here", "Answers.", (player, none) -> answered.add(player));

        command(rules, "trade", player -> {
            Player other = pick(player.zone().players());
            move(player, other);
            move(other, player);
        });
        command(rules, "store", player -> move(player, need(player, "chest")));
        command(rules, "loot", player -> move(need(player, "chest"), player));
        command(rules, "shop", player -> player.openShop(need(player, "chest"), "mint"));
        command(rules, "bank", this::bank);
        command(rules, "drop", player -> {
            need(player, "chest");
            Unit bag = player.zone().spawn("bag", player.position());
            bag.startTimer("decay", Duration.ofSeconds(4));
            move(player, bag);
        });
        command(rules, "pick_up", player -> empty(need(player, "bag"), player));
        command(rules, "send", this::send);
        command(
                rules,
                "give_absent",
                player -> move(
                        player,
                        Optional.ofNullable(lastToLeave.get(player.zone()))
                                .orElseThrow(() -> new Refusal("Nobody has left."))));
        command(rules, "loot_later", player -> {
            Unit chest = need(player, "chest");
            player.zone().async(() -> true, done -> move(chest, player));
        });
        command(rules, "travel", this::travel);
    }

    private void command(Rules rules, String name, Consumer<Player> handler) {
        commands.add(name);
        rules.command(name, "Moves items or the player.", (player, none) -> {
            handler.accept(player);
            mayThrow();
            count.accept(name);
        });
    }

    private static void stock(Unit unit) {
        ITEMS.forEach(item -> unit.give(item, STOCK));
    }

    private void move(Unit from, Unit to) {
        String item = pick(ITEMS);
        int amount = random.nextInt(1, 10);
        if (from.take(item, amount)) {
            mayThrow();
            to.give(item, amount);
            mayThrow();
        }
    }

    private void empty(Unit bag, Unit into) {
        bag.items().forEach((item, amount) -> {
            into.give(item, amount);
            mayThrow();
            bag.take(item, amount);
        });
        bag.remove();
    }

    private void bank(Player player) {
        need(player, "chest");
        int amount = random.nextInt(1, 10);
        if (random.nextBoolean() && player.zone().get(BANK) >= amount) {
            player.give("coin", amount);
            mayThrow();
            player.zone().add(BANK, -amount);
        } else if (player.take("coin", amount)) {
            mayThrow();
            player.zone().add(BANK, amount);
        }
    }

    private void send(Player player) {
        String item = pick(ITEMS);
        int amount = random.nextInt(1, 10);
        player.zone().send(pick(PLAYERS), item, Integer.toString(amount));
        mayThrow();
        if (!player.take(item, amount)) {
            throw new Refusal("You have too few.");
        }
    }

    private void travel(Player player) {
        if (random.nextInt(6) == 0 && player.zone().instanceKey().isEmpty()) {
            player.moveToInstance("west", "cave");
        } else {
            player.moveTo(player.zone().map().equals("east") ? "west" : "east");
        }
        any(player.zone(), "chest").ifPresent(chest -> move(player, chest));
    }

    /** A private instance has no chest, and nothing is left in one, since it is deleted with its contents. */
    private Unit need(Player player, String kind) {
        return any(player.zone(), kind).orElseThrow(() -> new Refusal("There is no " + kind + " here."));
    }

    private static Optional<Unit> any(Zone zone, String kind) {
        return zone.units().stream().filter(unit -> unit.kind().equals(kind)).findFirst();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private void mayThrow() {
        if (throwsNow.getAsBoolean()) {
            count.accept("handler threw");
            throw random.nextBoolean() ? new Bug() : new Refusal("No.");
        }
    }
}
