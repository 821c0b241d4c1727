package dev.ninegrid.bench.bugs;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Ten ordinary mistakes, each as a small patch to one of Gem Hunt's files. No patch touches an invariant. */
enum PlantedBug {
    REWARD_PAID_TWICE(
            "A reward is paid twice, because each login works out the chapter again",
            "Story.java",
            "no quest reward",
            new Edit("if (joined.player().get(CHAPTER).isEmpty()) {", "if (joined.fromMap().isEmpty()) {")),
    NEGATIVE_PRICE(
            "A price turns negative at the third purchase, because a subtraction is reversed",
            "Sharpening.java",
            "price cannot be negative",
            new Edit("player.get(POWER) - POWER.defaultValue()", "POWER.defaultValue() - player.get(POWER)")),
    STATE_IN_A_FIELD(
            "The count of spawned units is kept in a field, which a reload empties",
            "Respawns.java",
            "spawn area",
            new Edit("private static final int NOWHERE = 0;", """
                    private static final int NOWHERE = 0;
                    private final Map<Zone, Map<Integer, Long>> spawned = new java.util.HashMap<>();"""),
            new Edit("Respawns::restock);", """
                    this::restock);
                    rules.on(Event.UnitRemoved.class, removed -> spawned
                            .computeIfAbsent(removed.zone(), first -> new java.util.HashMap<>())
                            .merge(removed.unit().get(HOME), -1L, Long::sum));"""),
            new Edit("private static void restock(", "private void restock("),
            new Edit(
                    "zone.units().stream().collect(Collectors.groupingBy(unit -> unit.get(HOME), Collectors.counting()));",
                    "spawned.computeIfAbsent(zone, first -> new java.util.HashMap<>());"),
            new Edit(".set(HOME, area.id());", ".set(HOME, area.id());\npresent.merge(area.id(), 1L, Long::sum);")),
    TARGET_HAS_LEFT(
            "A creature's blow lands on a player who has left during the wind-up",
            "Creatures.java",
            "blow",
            new Edit("creature -> preyOf(creature)", """
                    creature -> Optional.of((Player) creature.zone().unit(creature.get(PREY)).orElseThrow())
                            .filter(prey -> !prey.get(Death.DEAD))""")),
    SPENDS_UNSOLD_GEMS(
            "A payment checks the player's wealth, which includes gems, instead of their gold",
            "Score.java",
            "gold is never negative",
            new Edit("if (player.get(GOLD) < price) {", "if (wealthOf(player) < price) {")),
    OVERHEALING(
            "Resting heals past the maximum",
            "Health.java",
            "health is between",
            new Edit("Math.min(REST_HEALS, lacking(player))", "REST_HEALS")),
    SOLD_BUT_WORN(
            "Equipment that is sold, stored or traded stays on",
            "Equipment.java",
            "what is worn",
            new Edit("refresh(exchange.player());", "")),
    STALE_PLOT_OWNER(
            "A plot that is given up keeps its owner's name",
            "Plots.java",
            "each owned plot",
            new Edit("plot.sign().set(OWNER, \"\");", "")),
    LOGOUT_ESCAPES_DEATH(
            "A player who logs out while dead returns alive with no health",
            "Death.java",
            "dead exactly when",
            new Edit("joined.player().get(Health.HEALTH) == 0", "joined.player().get(DEAD)")),
    KIND_WITHOUT_A_CASE(
            "game.json lets players use the dungeon's braziers, for which the handler has no case",
            "game.json",
            "brazier",
            new Edit("\"lever\", \"gate\", \"door\"]", "\"lever\", \"gate\", \"door\", \"brazier\"]"));

    private record Edit(String original, String replacement) {}

    final String description;
    final String fileName;
    /** Words of the failure that this bug causes, so that another failure does not count as finding it. */
    final String symptom;

    @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list of records.
    private final List<Edit> edits;

    PlantedBug(String description, String fileName, String symptom, Edit... edits) {
        this.description = description;
        this.fileName = fileName;
        this.symptom = symptom;
        this.edits = List.of(edits);
    }

    /** Its name on the command line. */
    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static PlantedBug byId(String id) {
        List<String> ids = Stream.of(values()).map(PlantedBug::id).toList();
        if (!ids.contains(id)) {
            throw new IllegalArgumentException("There is no bug '" + id + "'. Give any of " + ids + ".");
        }
        return values()[ids.indexOf(id)];
    }

    String plantIn(String text) {
        String patched = text;
        for (Edit edit : edits) {
            int at = patched.indexOf(edit.original());
            if (at < 0 || at != patched.lastIndexOf(edit.original())) {
                throw new IllegalStateException("%s must contain '%s' exactly once. Update the patch %s in PlantedBug."
                        .formatted(fileName, edit.original(), name()));
            }
            patched = patched.replace(edit.original(), edit.replacement());
        }
        return patched;
    }
}
