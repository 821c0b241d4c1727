package dev.ninegrid.assets;

import java.util.Map;
import java.util.stream.Stream;

/** The main quest, in order. Saves hold a chapter's name, so chapters may be added or reordered but not renamed. */
enum Chapter {
    COPPER_SWORD("A sword of your own", new Buy("sword_copper", "Copper sword", 30, "emerald", "town")),
    RANGER(
            "Into the forest",
            new Visit(
                    "Ranger",
                    "forest",
                    "Find the Ranger at the forest camp",
                    "So you want to face the Golem? Start with slimes. Take these berries, and press 2 when it hurts.",
                    Map.of("berry", 3),
                    0)),
    SLIMES("Into the forest", new Hunt("slime", "forest", 5, "Defeat slimes")),
    LEATHER(
            "Into the forest",
            new Visit(
                    "Ranger",
                    "forest",
                    "Return to the Ranger",
                    "Well done. Wear this: the boars across the river hit harder. The waystone here leads to town.",
                    Map.of("armor_leather", 1),
                    30)),
    BOARS("Across the river", new Hunt("boar", "forest", 4, "Defeat boars")),
    IRON_SWORD("A better blade", new Buy("sword_iron", "Iron sword", 280, "sapphire", "forest")),
    WOLVES("The pack", new Hunt("wolf", "forest", 5, "Defeat wolves. Whirl (6) when they surround you")),
    HELM(
            "The pack",
            new Visit(
                    "Ranger",
                    "forest",
                    "Tell the Ranger about the wolves",
                    "The way to the cave is clear, and the waystone takes you there. When the Golem raises its arms, run.",
                    Map.of("hat_helm", 1, "potion", 1),
                    50)),
    BATS("The Golem", new Hunt("bat", "cave", 7, "Defeat bats in the cave")),
    GOLEM("The Golem", new Hunt("golem", "cave", 1, "Defeat the Golem")),
    MAYOR(
            "The Golem",
            new Visit(
                    "Mayor",
                    "town",
                    "Tell the Mayor about the Golem",
                    "The Golem was only a guard. Its master, the Colossus, is below the cave. You will need chain mail.",
                    Map.of("potion", 2),
                    150)),
    MAIL("Dressed for the depths", new Buy("armor_mail", "Chain mail", 750, "ruby", "cave")),
    COLOSSUS("The Colossus", new Descend()),
    CROWN(
            "The Colossus",
            new Visit(
                    "Mayor",
                    "town",
                    "Tell the Mayor about the Colossus",
                    "The town is safe, and this crown is yours. They say that the dungeon goes deeper still.",
                    Map.of("hat_crown", 1),
                    500)),
    DEPTHS("The depths", new Descend());

    sealed interface Task {}

    /** Own an item, or a better one. Until the player can afford it, the goal is a gem on a map. */
    record Buy(String item, String name, int price, String gem, String map) implements Task {}

    record Visit(String villager, String map, String step, String speech, Map<String, Integer> items, int gold)
            implements Task {}

    record Hunt(String kind, String map, int count, String step) implements Task {}

    /** Defeat the Colossus. */
    record Descend() implements Task {}

    final String title;

    @SuppressWarnings("ImmutableEnumChecker") // Every task is a record of immutable values.
    final Task task;

    Chapter(String title, Task task) {
        this.title = title;
        this.task = task;
    }

    /** The last chapter never ends. */
    Chapter next() {
        return Stream.of(values())
                .filter(other -> other.compareTo(this) > 0)
                .findFirst()
                .orElse(this);
    }
}
