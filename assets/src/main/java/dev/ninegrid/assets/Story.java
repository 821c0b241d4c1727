package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Quest;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;

/** Leads each player through the {@link Chapter}s, and always has a next step to show. */
final class Story implements Game {
    static final Attribute<String> CHAPTER = Attribute.text("chapter", "").saved();
    /** Kills in the present chapter. */
    private static final Attribute<Integer> PROGRESS =
            Attribute.integer("progress", 0).saved();

    @Override
    public void define(Rules rules) {
        rules.declare(CHAPTER, PROGRESS);
        rules.on(Event.PlayerJoined.class, joined -> {
            if (joined.player().get(CHAPTER).isEmpty()) {
                start(joined.player());
            }
        });
        rules.on(Event.ItemsExchanged.class, exchange -> skipIfOwned(exchange.player()));
        rules.onChoice("story", choice -> {
            // The option names its chapter, so that an answer can never complete another one.
            Chapter chapter = chapterOf(choice.player());
            if (choice.option().equals(optionOf(chapter)) && chapter.task instanceof Chapter.Visit visit) {
                Rewards.record(choice.player(), optionOf(chapter));
                // Sorted, since the order of a Map.of differs from run to run.
                new TreeMap<>(visit.items()).forEach((item, count) -> Equipment.give(choice.player(), item, count));
                choice.player().add(Score.GOLD, visit.gold());
                advance(choice.player());
            }
        });
    }

    static Chapter chapterOf(Player player) {
        return player.get(CHAPTER).isEmpty() ? Chapter.COPPER_SWORD : Chapter.valueOf(player.get(CHAPTER));
    }

    static boolean hasReached(Player player, Chapter chapter) {
        return chapterOf(player).compareTo(chapter) >= 0;
    }

    static void recordKill(Player player, String kind) {
        Chapter chapter = chapterOf(player);
        if (chapter.task instanceof Chapter.Hunt hunt && hunt.kind().equals(kind)) {
            if (player.add(PROGRESS, 1) >= hunt.count()) {
                advance(player);
            }
        } else if (chapter == Chapter.COLOSSUS && kind.equals("colossus")) {
            advance(player);
        }
    }

    /** Empty unless the story has sent the player to this villager. */
    static Optional<Dialog> dialogWith(Player player, Unit villager) {
        Chapter chapter = chapterOf(player);
        if (chapter.task instanceof Chapter.Visit visit && visit.villager().equals(villager.name())) {
            String answer = visit.gold() == 0 ? "Thank you" : "Take the reward and " + visit.gold() + " gold";
            return Optional.of(Dialog.of("story", villager.name(), visit.speech())
                    .about(villager)
                    .option(optionOf(chapter), answer));
        }
        return Optional.empty();
    }

    static Quest questOf(Player player) {
        Chapter chapter = chapterOf(player);
        if (chapter.task instanceof Chapter.Buy buy) {
            return shopping(player, chapter.title, buy);
        }
        if (chapter.task instanceof Chapter.Visit visit) {
            return Quest.of(chapter.title, visit.step())
                    .toName(visit.villager())
                    .onMap(visit.map());
        }
        if (chapter.task instanceof Chapter.Hunt hunt) {
            String step = hunt.count() == 1 ? hunt.step() : counted(hunt.step(), player.get(PROGRESS), hunt.count());
            return Respawns.leadTo(Quest.of(chapter.title, step), player.zone(), hunt.kind(), hunt.map());
        }
        return Dungeon.questOf(
                player, chapter == Chapter.DEPTHS ? "Depth " + (player.get(Dungeon.DEEPEST) + 1) : chapter.title);
    }

    static String counted(String step, long done, int needed) {
        return step + " (" + done + "/" + needed + ")";
    }

    /** The step follows from what the player has now, so it goes back if they spend the gold on something else. */
    private static Quest shopping(Player player, String title, Chapter.Buy buy) {
        if (player.get(Score.GOLD) >= buy.price()) {
            return Quest.of(title, "Buy from the Smith: " + buy.name())
                    .toName("Smith")
                    .onMap("town");
        }
        if (Score.wealthOf(player) >= buy.price()) {
            return Quest.of(title, "Sell your gems to the Jeweller")
                    .toName("Jeweller")
                    .onMap("town");
        }
        Quest gather = Quest.of(title, counted("Gather gems and gold", Score.wealthOf(player), buy.price()));
        return Respawns.leadTo(gather, player.zone(), buy.gem(), buy.map());
    }

    private static String optionOf(Chapter chapter) {
        return chapter.name().toLowerCase(Locale.ROOT);
    }

    private static void advance(Player player) {
        player.set(CHAPTER, chapterOf(player).next().name());
        player.set(PROGRESS, 0);
        player.playSound("quest");
        if (chapterOf(player) == Chapter.DEPTHS) {
            player.showCard("You have finished Gem Hunt", """
                    Each depth of the dungeon is harder than the last, and pays more.
                    The Smith has crystal gear, and your plot has room for a statue.""");
        }
        skipIfOwned(player);
    }

    private static void skipIfOwned(Player player) {
        if (chapterOf(player).task instanceof Chapter.Buy buy && Equipment.ownsAtLeast(player, buy.item())) {
            advance(player);
        }
    }

    /** A save of version 0.1.0 has no chapter, and continues at the one that is nearest to its goal. */
    private static void start(Player player) {
        int kills = player.get(Attacks.KILLS);
        String map = player.zone().map();
        Chapter chapter = Chapter.COPPER_SWORD;
        if (player.count("diamond") > 0) {
            chapter = Chapter.MAYOR;
        } else if (map.equals("cave") || (kills >= 5 && player.get(Sharpening.POWER) >= 19)) {
            chapter = Chapter.GOLEM;
        } else if (kills >= 5) {
            chapter = Chapter.LEATHER;
        } else if (kills > 0 || map.equals("forest")) {
            chapter = Chapter.SLIMES;
            player.set(PROGRESS, kills);
        }
        player.set(CHAPTER, chapter.name());
    }
}
