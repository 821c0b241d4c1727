package dev.ninegrid.fx.quest;

import dev.ninegrid.client.QuestEntry;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Decides which quest the arrow follows: the player's choice for as long as that quest is listed, or else the first. */
public final class QuestSelection {
    private String chosenTitle = "";
    private boolean switchedOff;

    /** Without a choice, a quest with a goal comes before one without, and a quest under way before an offer. */
    Optional<QuestEntry> followed(List<QuestEntry> quests) {
        Optional<QuestEntry> chosen = quests.stream()
                .filter(quest -> quest.title().equals(chosenTitle))
                .findFirst();
        if (chosen.isPresent()) {
            return switchedOff ? Optional.empty() : chosen;
        }
        return quests.stream()
                .min(Comparator.comparing((QuestEntry quest) -> quest.goal().isEmpty())
                        .thenComparing(QuestEntry::offer));
    }

    /** Follows the quest or, if it is being followed, none. */
    void toggle(String title, List<QuestEntry> quests) {
        switchedOff =
                followed(quests).filter(quest -> quest.title().equals(title)).isPresent();
        chosenTitle = title;
    }
}
