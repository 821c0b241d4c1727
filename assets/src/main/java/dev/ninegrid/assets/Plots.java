package dev.ninegrid.assets;

import dev.ninegrid.api.Action;
import dev.ninegrid.api.Area;
import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Plots in town. A player with an account can own one, until they give it up, and only the owner builds there.
 *
 * <p>A plot is an area of the class {@code plot}, with a sign beside it that records the owner. The map leaves a free
 * ring round each plot, and no change may close off a tile within it, so nobody can be walled in.
 */
final class Plots implements Game {
    static final Attribute<Boolean> HAS_BUILT = Attribute.flag("has_built").saved();

    private static final Attribute<String> OWNER = Attribute.text("owner", "").saved();
    private static final Attribute<Boolean> OWNED =
            Attribute.flag("owned").visibleToAll().saved();
    /** Marks the kinds that players build. Each has an item of the same name. */
    private static final Attribute<Boolean> BUILDING = Attribute.flag("building");

    private static final int PRICE = 100;
    private static final int STARTER_FENCES = 4;
    /** Tiles from a plot's middle tile to its edge. */
    private static final int HALF_SIZE = 2;

    private record Plot(Area area, Unit sign) {
        boolean belongsTo(Player player) {
            return player.hasAccount() && sign.get(OWNER).equals(player.name());
        }
    }

    @Override
    public void define(Rules rules) {
        rules.declare(HAS_BUILT, OWNER, OWNED, BUILDING);
        rules.invariant("each owned plot has an owner of its own", Plots::ownersAreConsistent);
        rules.onChoice("plot", choice -> {
            switch (choice.option()) {
                case "claim" -> claim(choice.player(), plotOf(choice.unit()));
                case "shop" -> choice.player().openShop(choice.unit(), "builder");
                case "release" -> release(choice.player(), plotOf(choice.unit()));
                default -> {}
            }
        });
        rules.action("build", Plots::build);
        rules.action("dismantle", action -> {
            Plot plot = ownPlotAt(action.player(), action.point());
            dismantle(action.player(), action.target());
            requireNoEnclosure(plot);
        });
    }

    /** The sign of the player's own plot, or else of a free one. Empty outside town, and if all are taken. */
    static Optional<Unit> signFor(Player player) {
        return plotsOf(player.zone())
                .filter(plot -> plot.belongsTo(player) || !plot.sign().get(OWNED))
                .min(Comparator.comparing(plot -> !plot.belongsTo(player)))
                .map(Plot::sign);
    }

    static void readSign(Player player, Unit sign) {
        player.ask(dialogAt(player, plotOf(sign)));
    }

    static boolean isOwned(Unit sign) {
        return sign.get(OWNED);
    }

    private static boolean ownersAreConsistent(Zone zone) {
        if (zone.areas("plot").isEmpty()) {
            return true;
        }
        var owners = new HashSet<String>();
        return zone.units().stream()
                .filter(unit -> unit.kind().equals("plot"))
                .allMatch(sign ->
                        sign.get(OWNER).isEmpty() ? !sign.get(OWNED) : sign.get(OWNED) && owners.add(sign.get(OWNER)));
    }

    private static Stream<Plot> plotsOf(Zone zone) {
        return zone.areas("plot").stream()
                .flatMap(area -> zone.near(area.center().plus(0, HALF_SIZE + 1), 1).stream()
                        .filter(unit -> unit.kind().equals("plot"))
                        .map(sign -> new Plot(area, sign)));
    }

    private static Plot plotOf(Unit sign) {
        return plotsOf(sign.zone())
                .filter(plot -> plot.sign().equals(sign))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("The sign at " + sign.position()
                        + " has no plot. Put it just south of the middle of an area of the class 'plot'."));
    }

    private static Plot ownPlotAt(Player player, Point point) {
        return plotsOf(player.zone())
                .filter(plot -> plot.area().contains(point) && plot.belongsTo(player))
                .findFirst()
                .orElseThrow(() -> new Refusal("That is not on your plot."));
    }

    private static Dialog dialogAt(Player player, Plot plot) {
        Unit sign = plot.sign();
        Dialog dialog;
        if (plot.belongsTo(player)) {
            dialog = Dialog.of(
                            "plot",
                            "Your plot",
                            "To build, use a piece in your inventory (I). Click a piece to take it back.")
                    .option("shop", "Buy building pieces")
                    .option("release", "Give up this plot");
        } else if (sign.get(OWNED)) {
            dialog = Dialog.of("plot", "Plot", "This plot belongs to " + sign.get(OWNER) + ".");
        } else {
            dialog = Dialog.of("plot", "Plot", "This plot is free. You have " + player.get(Score.GOLD) + " gold.")
                    .option("claim", "Buy it for " + PRICE + " gold");
        }
        return dialog.about(sign).option("bye", "Close");
    }

    private static void claim(Player player, Plot plot) {
        if (!player.hasAccount()) {
            throw new Refusal("A guest cannot own a plot. Type /register to get an account.");
        }
        // Two players may have read the sign while it was free.
        if (plot.sign().get(OWNED)) {
            throw new Refusal("Somebody has just bought this plot.");
        }
        if (plotsOf(player.zone()).anyMatch(other -> other.belongsTo(player))) {
            throw new Refusal("You already have a plot.");
        }
        Score.pay(player, PRICE);
        plot.sign().set(OWNER, player.name());
        plot.sign().set(OWNED, true);
        player.give("fence", STARTER_FENCES);
        player.ask(dialogAt(player, plot));
    }

    private static void release(Player player, Plot plot) {
        if (player.zone().near(plot.area().center(), 2 * HALF_SIZE).stream()
                .anyMatch(unit -> unit.get(BUILDING) && plot.area().contains(unit.position()))) {
            throw new Refusal("Take back what you have built first.");
        }
        plot.sign().set(OWNER, "");
        plot.sign().set(OWNED, false);
    }

    private static void build(Action action) {
        Player player = action.player();
        String piece = action.item().orElseThrow(() -> new Refusal("Use a building piece in your inventory."));
        var tile = new Point(
                Math.floor(action.point().x()) + 0.5, Math.floor(action.point().y()) + 0.5);
        Plot plot = ownPlotAt(player, tile);
        if (!player.zone().isOpen(tile)) {
            throw new Refusal("Something is in the way.");
        }
        if (player.take(piece, 1)) {
            player.zone().spawn(piece, tile).show("build");
            player.set(HAS_BUILT, true);
            requireNoEnclosure(plot);
        }
    }

    private static void dismantle(Player player, Unit piece) {
        player.give(piece.kind(), 1);
        piece.show("build");
        piece.remove();
    }

    /** Checks a change after it is made. The refusal undoes it. */
    private static void requireNoEnclosure(Plot plot) {
        for (int east = -HALF_SIZE; east <= HALF_SIZE; east++) {
            for (int south = -HALF_SIZE; south <= HALF_SIZE; south++) {
                Point tile = plot.area().center().plus(east, south);
                if (plot.sign().zone().isOpen(tile) && !plot.sign().canReach(tile)) {
                    throw new Refusal("That would close off part of the plot. Leave a way in.");
                }
            }
        }
    }
}
