package dev.ninegrid.assets;

import dev.ninegrid.api.Area;
import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Choice;
import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Villagers wander within their areas. What each looks like, says and offers depends on its name. */
final class Villagers implements Game {
    private static final Attribute<Integer> TALKS = Attribute.integer("talks", 0);
    private static final int FREE_BERRIES = 3;
    private static final double LISTENING_RANGE = 4;
    private static final Map<String, String> SHOPS =
            Map.of("Jeweller", "jeweller", "Smith", "smithy", "Baker", "bakery");
    private static final Map<String, List<String>> LINES = Map.of(
            "Mayor",
                    List.of(
                            "Bring a friend. You both get the whole reward for every kill.",
                            "The fountain heals, and so does the Ranger's fire.",
                            "The bank chest keeps what you do not want to carry."),
            "Guard",
                    List.of(
                            "This green arch leads to the forest.",
                            "Click a creature, and you keep striking it.",
                            "Surrounded? Press 6 to whirl them all away."),
            "Fisher",
                    List.of(
                            "Gems grow back, if you give them a while.",
                            "To swap things with a friend, right-click them and choose Trade.",
                            "Hold Shift to run. It scares the fish, mind."),
            "Ranger",
                    List.of(
                            "Slimes only fight back. Boars and wolves do not wait to be asked.",
                            "If a friend falls, stand by the grave to help them up.",
                            "When a red ring appears, get out of it."),
            "Jeweller", List.of("I buy gems, and I can put a finer edge on your attacks."),
            "Smith", List.of("A better sword ends a fight sooner. Better armour lets you see the end of it."),
            "Baker", List.of("Berries heal you. A potion heals your friends as well."));

    @Override
    public void define(Rules rules) {
        rules.declare(TALKS);
        rules.on(Event.UnitSpawned.class, spawned -> {
            Unit unit = spawned.unit();
            if (unit.kind().equals("villager")) {
                unit.set(
                        Characters.BODY,
                        LINES.containsKey(unit.name()) ? unit.name().toLowerCase(Locale.ROOT) : "");
                stroll(unit);
            }
        });
        rules.onTimer("stroll", Villagers::stroll);
        rules.action("talk", action -> talk(Death.requireAlive(action.player()), action.target()));
        rules.onChoice("villager", Villagers::answer);
        rules.on(
                Event.ItemsExchanged.class,
                exchange -> exchange.shop().ifPresent(shop -> exchange.player().playSound("coins")));
    }

    /** A villager stays while a player is near, since walking off would close their dialog. */
    private static void stroll(Unit villager) {
        villager.startTimer("stroll", Duration.ofMillis(villager.zone().random().nextInt(4_000, 9_000)));
        if (Death.playersNear(villager, LISTENING_RANGE).findAny().isEmpty()) {
            Respawns.homeOf(villager).map(Area::randomPoint).ifPresent(villager::walkTo);
        }
    }

    private static void talk(Player player, Unit villager) {
        villager.stop();
        villager.face(player.position());
        Optional<Dialog> story = Story.dialogWith(player, villager);
        if (story.isPresent()) {
            player.ask(story.get());
        } else if (SHOPS.containsKey(villager.name())
                || SideQuests.topicOf(player, villager).isPresent()) {
            player.ask(menuOf(player, villager));
        } else {
            villager.say(nextLine(villager));
        }
    }

    private static String nextLine(Unit villager) {
        List<String> lines = LINES.getOrDefault(villager.name(), List.of("Good day."));
        return lines.get((villager.add(TALKS, 1) - 1) % lines.size());
    }

    private static Dialog menuOf(Player player, Unit villager) {
        Dialog menu = Dialog.of("villager", villager.name(), nextLine(villager)).about(villager);
        menu = switch (villager.name()) {
            case "Jeweller" -> menu.option("shop", "Sell gems").option("sharpen", "Raise my power");
            case "Smith" -> menu.option("shop", "Show me your wares");
            case "Baker" -> menu.option("shop", "Show me your wares").option("berries", "Any berries to spare?");
            default -> menu;
        };
        Optional<String> errand = SideQuests.topicOf(player, villager);
        return (errand.isPresent() ? menu.option("errand", errand.get()) : menu).option("bye", "Goodbye");
    }

    private static void answer(Choice choice) {
        Player player = choice.player();
        Unit villager = choice.unit();
        switch (choice.option()) {
            case "shop" ->
                Optional.ofNullable(SHOPS.get(villager.name())).ifPresent(shop -> player.openShop(villager, shop));
            case "sharpen" -> Sharpening.offer(player, villager);
            case "berries" -> giveBerries(player, villager);
            case "errand" -> SideQuests.discuss(player, villager);
            default -> {}
        }
    }

    private static void giveBerries(Player player, Unit baker) {
        if (player.count("berry") >= FREE_BERRIES) {
            throw new Refusal("Eat the ones that you have first.");
        }
        if (player.hasTimer("fed")) {
            throw new Refusal("The Baker has more in a minute.");
        }
        player.startTimer("fed", Duration.ofMinutes(1));
        player.give("berry", FREE_BERRIES - player.count("berry"));
        player.show("gain", "Berries");
        baker.say("Berries for the road. Press 2 when it hurts.");
    }
}
