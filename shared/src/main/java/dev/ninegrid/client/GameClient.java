package dev.ninegrid.client;

import dev.ninegrid.Internal;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.client.status.ClientDebugger;
import dev.ninegrid.client.status.ClientStats;
import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.client.status.NetworkStatus;
import dev.ninegrid.game.GameArt;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoubleConsumer;

/**
 * One player's session on a server, including any reconnects. No method blocks. Futures fail with a
 * {@link ClientException}.
 */
public interface GameClient extends AutoCloseable {
    /** Leaves the lobby for the world, and takes the account's unit over if it is there already. */
    @Internal
    void enter();

    /** The world as of the last frame played; empty until {@link ClientEvent.Joined}. */
    Optional<View> view();

    /** The player's unit as it is to be drawn; empty until {@link ClientEvent.Joined}. */
    Optional<OwnUnit> own();

    /** The current time on the clock that {@link View#progress} takes. */
    long clockNanos();

    /**
     * Asks to walk to a point, or as near to it as one can get. The newest request wins.
     *
     * @return the input's number, which {@link View#lastInput} reaches in the frame where the unit sets off
     */
    int walkTo(Position goal);

    /**
     * Keeps walking in a direction, sliding along walls, until {@link #stop} or {@link #walkTo}.
     *
     * @param heading in degrees clockwise from east
     * @return the input's number
     */
    int steer(int heading);

    /** Ends a walk or steering, and returns the input's number. */
    int stop();

    /**
     * Turns running on or off. Running ends when stamina is spent, and must then be requested again. Returns the
     * input's number.
     */
    int run(boolean on);

    /** Turns a standing unit, and returns the input's number. */
    int face(int degrees);

    /**
     * Asks to be knocked back, to see what that does to prediction. Only a sandbox allows it.
     *
     * @param distance in thousandths of a tile, up to 20 tiles
     */
    CompletableFuture<Void> knockBack(int heading, int distance);

    /** The server's game. It is empty until {@link ClientEvent.GameChanged}, and on a server that runs a bare map. */
    GameInfo game();

    /**
     * Performs one of the game's actions. Completes when the view shows the result, or fails with the game's reason.
     */
    CompletableFuture<Void> act(String action);

    /** The same, aimed at a unit in view. */
    CompletableFuture<Void> act(String action, int unitId);

    /** The same, aimed at a point. */
    CompletableFuture<Void> act(String action, Position point);

    /** Uses one of the player's items: takes the action that is the item's {@code use}, and tells it which item. */
    CompletableFuture<Void> use(String item);

    /** The same, aimed at a unit in view. */
    CompletableFuture<Void> use(String item, int unitId);

    /** The same, aimed at a point. */
    CompletableFuture<Void> use(String item, Position point);

    /** What the player has open. It is empty while the client reconnects. */
    Optional<Interaction> interaction();

    /** The dialog that the player has open. */
    default Optional<DialogPrompt> dialog() {
        return interaction().filter(DialogPrompt.class::isInstance).map(DialogPrompt.class::cast);
    }

    /**
     * Answers a dialog with the option of that id. Completes when the view and {@link #interaction} show the result.
     * Fails if the game refuses the answer, or the dialog is no longer open.
     */
    default CompletableFuture<Void> choose(DialogPrompt dialog, String option) {
        return choose(dialog, option, "");
    }

    /** The same, with the content of the dialog's text field. */
    CompletableFuture<Void> choose(DialogPrompt dialog, String option, String text);

    /** Closes an interaction, if it is still open. Fails for one that is required. */
    CompletableFuture<Void> dismiss(Interaction interaction);

    /** The requests for shops, containers and trades. */
    Trading trading();

    /** Runs one of the game's slash commands. The name is given without the slash. */
    CompletableFuture<Void> command(String name, String arguments);

    /** Downloads the game's images. */
    @Internal
    CompletableFuture<GameArt> fetchArt();

    /** Downloads the files of the game's sound effects. They are keyed by the names that its data uses. */
    @Internal
    CompletableFuture<Map<String, byte[]>> fetchSoundEffects();

    /** Downloads one music file in the same way. The result is empty if the game has no such file. */
    @Internal
    CompletableFuture<Map<String, byte[]>> fetchMusic(String file);

    /** Sends a line of world chat. Completes when the server has taken it. */
    CompletableFuture<Void> say(String text);

    /** Sends a chat command. Commands run in order. The result is a message for the player, which may be empty. */
    CompletableFuture<String> chat(ChatCommand command);

    /** As {@link #chat}, with an outcome that can be translated. */
    @Internal
    CompletableFuture<UserMessage> chatForMessage(ChatCommand command);

    @Internal
    ChatStatus chatStatus();

    /** False for a guest, and until the server has admitted the player. */
    boolean hasAccount();

    /**
     * Registers a guest's name as an account. The player keeps their unit and its state, which is saved from then on.
     * The client reconnects to do this, so the listener receives {@link ClientEvent.Reconnected}. Completes once the
     * player is admitted again.
     */
    CompletableFuture<Void> register(String password);

    /** Completes when the server has stored the new password. */
    CompletableFuture<Void> changePassword(String current, String next);

    /** Removes a player from the server. Only moderators and admins may. */
    CompletableFuture<Void> kick(String name);

    /**
     * Removes a player, and keeps that name out until an operator lifts the ban. Only moderators and admins may. It
     * fails for an unknown name that is a known one followed by more words.
     */
    CompletableFuture<Void> ban(String name);

    /** As {@link #ban}. The result is a message for the moderator, which says so if nobody has that name. */
    @Internal
    CompletableFuture<UserMessage> banForMessage(String name);

    /**
     * Downloads and opens the current map, skipping files that this client or its cache already has. It returns the
     * same object as long as the files are unchanged.
     *
     * <p>It holds what is drawn in play, the walls and the portals' outlines. It has no areas, spawn areas or portal
     * destinations; open the map's own file for those.
     *
     * @param progress receives the fraction downloaded, from 0 to 1
     */
    CompletableFuture<GameMap> fetchMap(DoubleConsumer progress);

    /** The current map's navmesh, once the client has baked it to predict with. */
    @Internal
    Optional<NavMesh> navMesh();

    /**
     * Asks the server for extra debugging data.
     *
     * @param checksumEveryFrame in place of once a second, so that a desync shows in the frame that caused it
     * @param traceSearches a {@link ClientEvent.Searched} for each of this player's path searches
     */
    @Internal
    void debug(boolean checksumEveryFrame, boolean traceSearches);

    @Internal
    ClientDebugger debugger();

    /** Simulates a stall: delays all traffic in both directions for the given time. */
    void stall(Duration duration);

    /** Simulates a lost connection: closes the sockets without logging out. */
    void cut();

    ClientOptions options();

    /** Changes the options while playing. A new sync mode shows in {@link View#sync} about a round trip later. */
    void configure(ClientOptions options);

    /** Empty in state sync, which has no frame queue. */
    @Internal
    FrameQueueStatus frameQueue();

    /**
     * The state of the connection. The first call opens UDP if it is not open yet, since loss can only be measured
     * there.
     */
    @Internal
    NetworkStatus network();

    Corrections corrections();

    /** Empty unless {@link ClientOptions#comparing} is on, and for a moment after. */
    @Internal
    Optional<SyncComparison> comparison();

    @Internal
    ClientStats stats();

    /** Logs out. {@link ClientEvent.Closed} follows, unless it has come already. */
    @Override
    void close();
}
