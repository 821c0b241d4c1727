package dev.ninegrid.simulation.explore;

/** What a player who has nothing open may do next. */
enum Activity {
    FOLLOW_QUEST(3),
    /** Tries each action on each sort of unit that it is meant for, and then goes on to another map. */
    SURVEY(1),
    /** Goes back to a dialog for an answer in the {@link AnswerBacklog}. */
    REVISIT_DIALOG(1),
    ACT_ON_UNIT(4),
    ACT_ON_PLAYER(2),
    ACT_ON_POINT(1),
    ACT_ON_SELF(1),
    USE_ITEM(2),
    TYPE_COMMAND(2),
    WALK_TO_UNIT(2),
    WALK_TO_AREA(0.5),
    WANDER(0.5),
    TRAVEL(0.7),
    TRADE(0.7),
    FORM_PARTY(0.2),
    WAIT(0.7);

    private final double usualWeight;

    Activity(double usualWeight) {
        this.usualWeight = usualWeight;
    }

    double usualWeight() {
        return usualWeight;
    }
}
