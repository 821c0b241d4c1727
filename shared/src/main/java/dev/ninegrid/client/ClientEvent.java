package dev.ninegrid.client;

import dev.ninegrid.Internal;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.client.status.DesyncReport;
import dev.ninegrid.client.status.Lobby;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.SearchTrace;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.util.Optional;

/** Something that happened to a client. Listeners are called on the network thread, and must not block it. */
public sealed interface ClientEvent {
    /** The player has entered the gate's lobby, or its contents have changed. */
    @Internal
    record InLobby(Lobby lobby) implements ClientEvent {}

    /** The first frame has been played. */
    record Joined(View view) implements ClientEvent {}

    /** A frame has been played. It comes after that frame's other events. */
    record Played(View view) implements ClientEvent {}

    /**
     * The server has sent its game's description, or has reloaded the game. The first one comes before {@link Joined}.
     */
    record GameChanged(GameInfo game) implements ClientEvent {}

    /** A one-shot event on a unit in view, such as a hit. The text, which may be empty, floats up from it. */
    record Shown(Unit unit, String effect, String text) implements ClientEvent {}

    /** The game's rules have played one of its sounds for this player only. */
    record Sounded(String sound) implements ClientEvent {}

    /** The game's rules have made a unit in view say something. */
    record Spoke(Unit unit, String text) implements ClientEvent {}

    /** A longer text from the game, shown until the player dismisses it. It may have several lines. */
    record Card(String title, String text) implements ClientEvent {}

    /** A player asks to trade. For 30 seconds, {@link Trading#request} with their name accepts. */
    record TradeRequested(String player) implements ClientEvent {}

    /** Something such as a dialog has opened or changed. If it is empty, nothing is open any more. */
    record InteractionChanged(Optional<Interaction> interaction) implements ClientEvent {}

    /**
     * The player is on another map, or the server has reloaded this one; {@link GameClient#fetchMap} gets the new one.
     */
    record MapChanged(MapInfo map) implements ClientEvent {}

    /** Another unit has come into view. Those in view from the start come just after {@link Joined}. */
    record Arrived(Unit unit) implements ClientEvent {}

    /** A unit has gone out of view or out of the world. It is given as last seen. */
    record Left(Unit unit) implements ClientEvent {}

    record Chat(ChatLine line) implements ClientEvent {}

    /** The chat service has become available or unavailable, or the player's channels have changed. */
    @Internal
    record ChatChanged(ChatStatus status) implements ClientEvent {}

    /** A short message for the player, such as why a saved map did not load, or that UDP is blocked. */
    record Notice(@Internal UserMessage message, boolean warning) implements ClientEvent {
        @Internal
        public Notice {}

        public Notice(String text, boolean warning) {
            this(UserMessage.plain(text), warning);
        }

        public String text() {
            return message.english();
        }
    }

    /** The replica differed from the server, and has been repaired. */
    @Internal
    record Desynced(DesyncReport report) implements ClientEvent {}

    /** Prediction was wrong, and is being blended toward the server's position. */
    record Corrected(Correction correction) implements ClientEvent {}

    @Internal
    record Searched(SearchTrace trace) implements ClientEvent {}

    /**
     * The connection has dropped, or an attempt to reconnect has failed. The view does not change meanwhile.
     *
     * @param attempt the number of the next try, from 1
     * @param delay until that try
     */
    record Reconnecting(String reason, Trouble trouble, int attempt, Duration delay) implements ClientEvent {}

    /** Frames are playing again. The server may have restarted, so the map and the units' ids may be new. */
    record Reconnected(View view) implements ClientEvent {}

    /**
     * The client has closed, or could not log in. This event comes exactly once, and is the last.
     */
    record Closed(@Internal UserMessage message, Trouble trouble) implements ClientEvent {
        @Internal
        public Closed {}

        public Closed(String reason, Trouble trouble) {
            this(UserMessage.plain(reason), trouble);
        }

        /** A message for the player. */
        public String reason() {
            return message.english();
        }

        /** Whether {@link GameClient#close} was the cause. */
        public boolean requested() {
            return trouble == Trouble.LOGGED_OUT;
        }
    }
}
