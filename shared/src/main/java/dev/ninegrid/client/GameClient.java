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
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoubleConsumer;

/** One player's visit to a world, over as many connections as it takes. No method blocks. A future that fails does so with a {@link ClientException}. */
public interface GameClient extends AutoCloseable {
    /** Leaves the lobby for the world, and takes the account's unit over if it is there already. */
    void enter();

    /** The world as of the last frame played; empty until {@link ClientEvent.Joined}. */
    Optional<View> view();

    /** The player's unit as it is to be drawn; empty until {@link ClientEvent.Joined}. */
    Optional<OwnUnit> own();

    /** The present on the clock that {@link View#progress} takes. */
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

    /** Runs while there is stamina. Once that is spent, it must be asked for again. Returns the input's number. */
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

    /** Takes one of the game's actions. It completes when the view shows what came of it, or fails with the game's reason. */
    CompletableFuture<Void> act(String action);

    /** The same, aimed at a unit in view. */
    CompletableFuture<Void> act(String action, int unitId);

    /** The same, aimed at a point. */
    CompletableFuture<Void> act(String action, Position point);

    /** Gives one of the game's slash commands, by its name without the slash. */
    CompletableFuture<Void> command(String name, String arguments);

    /** Downloads the game's images. */
    @Internal
    CompletableFuture<GameArt> fetchArt();

    /** Sends a line of world chat. Completes when the server has taken it. */
    CompletableFuture<Void> say(String text);

    /** Commands are carried out in order. The result is a sentence for the player, or empty if there is nothing to tell. */
    CompletableFuture<String> chat(ChatCommand command);

    ChatStatus chatStatus();

    /** False for a guest, and until the server has admitted the player. */
    boolean hasAccount();

    /**
     * Makes an account of a guest's name. The player keeps their unit and all that it has, which is saved from then on. The
     * client reconnects for that, so the listener hears {@link ClientEvent.Reconnected}. Completes once it is admitted again.
     */
    CompletableFuture<Void> register(String password);

    /** Completes when the server has stored the new password. */
    CompletableFuture<Void> changePassword(String current, String next);

    /** Removes a player from the server. Only moderators and admins may. */
    CompletableFuture<Void> kick(String name);

    /** Removes a player, and keeps that name out until an operator lifts the ban. Only moderators and admins may. */
    CompletableFuture<Void> ban(String name);

    /**
     * Downloads and opens the current map, skipping files that this client or its cache already has. While the files
     * stay the same, so does the object.
     *
     * <p>It holds what is drawn in play, the walls and the portals' outlines. It has no areas, spawn areas or portal
     * destinations; open the map's own file for those.
     *
     * @param progress told the share downloaded, from 0 to 1
     */
    CompletableFuture<GameMap> fetchMap(DoubleConsumer progress);

    /** The current map's navmesh, once the client has baked it to predict with. */
    @Internal
    Optional<NavMesh> navMesh();

    /**
     * Asks the server for more to look at.
     *
     * @param checksumEveryFrame in place of once a second, so that a desync shows in the frame that caused it
     * @param traceSearches a {@link ClientEvent.Searched} for each of this player's path searches
     */
    void debug(boolean checksumEveryFrame, boolean traceSearches);

    @Internal
    ClientDebugger debugger();

    /** Holds back all bytes, both ways, for a while. */
    void stall(Duration duration);

    /** Breaks the connections without logging out. */
    void cut();

    ClientOptions options();

    /** Changes the options while playing. A new sync mode shows in {@link View#sync} about a round trip later. */
    void configure(ClientOptions options);

    /** Empty in state sync, which has no frame queue. */
    FrameQueueStatus frameQueue();

    /** The first call opens UDP if nothing else has, since only datagrams show loss. */
    NetworkStatus network();

    Corrections corrections();

    /** Empty unless {@link ClientOptions#comparing} is on, and for a moment after. */
    Optional<SyncComparison> comparison();

    ClientStats stats();

    /** Logs out. {@link ClientEvent.Closed} follows, unless it has come already. */
    @Override
    void close();
}
