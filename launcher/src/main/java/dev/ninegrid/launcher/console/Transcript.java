package dev.ninegrid.launcher.console;

import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.GameInfo;
import dev.ninegrid.client.Interaction;
import dev.ninegrid.client.QuestEntry;
import dev.ninegrid.client.View;
import java.util.List;
import java.util.Optional;

/** Prints what happens to a console player. Each call prints whole lines, from any thread. */
public interface Transcript {
    void joined(View view);

    void reconnecting(ClientEvent.Reconnecting retry);

    void reconnected(View view);

    void entered(View view);

    void stopped(View view);

    void who(View view, GameInfo game);

    void spoke(ClientEvent.Spoke speech);

    void shown(ClientEvent.Shown shown);

    void card(ClientEvent.Card card);

    /** Prints what has opened or changed, or that nothing is open any more. */
    void interaction(Optional<Interaction> open);

    void tradeRequested(String player);

    /** Prints those of the view's quests that are new, or have another step. */
    void quests(View view, List<QuestEntry> changed);

    void chat(ChatLine line);

    /** Prints help text, which has several lines. */
    void help(String text);

    void notice(String text);

    void error(String message);

    void closed(ClientEvent.Closed closed);
}
