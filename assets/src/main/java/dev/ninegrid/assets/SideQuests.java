package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Quest;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Side quests: two villagers want items brought, and the plots wait for a builder. */
final class SideQuests implements Game {
    private static final int OFFERED = 0;
    private static final int ACCEPTED = 1;
    private static final int DONE = 2;

    /** A villager's wish for some items, which come from units of a kind on a map. */
    private record Errand(
            Attribute<Integer> state,
            Chapter from,
            String villager,
            String title,
            String speech,
            Need need,
            Reward reward) {
        boolean isOpenTo(Player player) {
            return Story.hasReached(player, from) && player.get(state) != DONE;
        }
    }

    private record Need(String item, int count, String step, String kind, String map) {}

    private record Reward(String item, int count, int gold) {}

    private static final List<Errand> ERRANDS = List.of(
            new Errand(
                    Attribute.integer("errand_lures", OFFERED).saved(),
                    Chapter.BOARS,
                    "Fisher",
                    "Shiny lures",
                    "Fish love a sapphire. Bring me two, and you get my cap and 100 gold.",
                    new Need("sapphire", 2, "Find sapphires", "sapphire", "forest"),
                    new Reward("hat_cap", 1, 100)),
            new Errand(
                    Attribute.integer("errand_pelts", OFFERED).saved(),
                    Chapter.IRON_SWORD,
                    "Baker",
                    "A warm winter",
                    "The bakery is cold at night. Bring me five wolf pelts, and you get three potions and 120 gold.",
                    new Need("pelt", 5, "Collect wolf pelts", "wolf", "forest"),
                    new Reward("potion", 3, 120)));

    @Override
    public void define(Rules rules) {
        ERRANDS.forEach(errand -> rules.declare(errand.state()));
        rules.onChoice(
                "errand",
                choice -> errandOf(choice.player(), choice.unit()).ifPresent(errand -> {
                    switch (choice.option()) {
                        case "accept" -> choice.player().set(errand.state(), ACCEPTED);
                        case "deliver" -> deliver(choice.player(), errand);
                        default -> {}
                    }
                }));
    }

    static Stream<Quest> questsOf(Player player) {
        return Stream.concat(
                ERRANDS.stream().filter(errand -> errand.isOpenTo(player)).map(errand -> questOf(player, errand)),
                plotQuest(player).stream());
    }

    /** The title of the errand that the villager has for the player. */
    static Optional<String> topicOf(Player player, Unit villager) {
        return errandOf(player, villager).map(Errand::title);
    }

    static void discuss(Player player, Unit villager) {
        errandOf(player, villager).ifPresent(errand -> {
            Dialog dialog =
                    Dialog.of("errand", villager.name(), errand.speech()).about(villager);
            if (player.count(errand.need().item()) >= errand.need().count()) {
                dialog = dialog.option("deliver", "Here they are");
            } else if (player.get(errand.state()) == OFFERED) {
                dialog = dialog.option("accept", "I will bring them");
            }
            player.ask(dialog.option("bye", "Goodbye"));
        });
    }

    private static Optional<Errand> errandOf(Player player, Unit villager) {
        return ERRANDS.stream()
                .filter(errand -> errand.villager().equals(villager.name()) && errand.isOpenTo(player))
                .findFirst();
    }

    private static Quest questOf(Player player, Errand errand) {
        Need need = errand.need();
        int held = player.count(need.item());
        if (player.get(errand.state()) == OFFERED) {
            return Quest.offer(errand.title(), "Talk to the " + errand.villager())
                    .toName(errand.villager())
                    .onMap("town");
        }
        if (held >= need.count()) {
            return Quest.of(errand.title(), "Return to the " + errand.villager())
                    .toName(errand.villager())
                    .onMap("town");
        }
        Quest search = Quest.of(errand.title(), Story.counted(need.step(), held, need.count()));
        return Respawns.leadTo(search, player.zone(), need.kind(), need.map());
    }

    private static void deliver(Player player, Errand errand) {
        if (!player.take(errand.need().item(), errand.need().count())) {
            throw new Refusal("You no longer have enough of them.");
        }
        player.set(errand.state(), DONE);
        Rewards.record(player, errand.state().name());
        Equipment.give(player, errand.reward().item(), errand.reward().count());
        player.add(Score.GOLD, errand.reward().gold());
        player.playSound("quest");
    }

    private static Optional<Quest> plotQuest(Player player) {
        if (!Story.hasReached(player, Chapter.WOLVES) || player.get(Plots.HAS_BUILT)) {
            return Optional.empty();
        }
        String title = "A place of your own";
        return Plots.signFor(player)
                .map(sign -> (Plots.isOwned(sign)
                                ? Quest.of(title, "Stand by your plot, and use a fence in your inventory (I)")
                                : Quest.offer(title, "Buy a plot in town"))
                        .toUnit(sign));
    }
}
