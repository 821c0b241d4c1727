package dev.ninegrid.simulation.world;

import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.game.GameData;
import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.world.Position;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A player of a {@link SimulatedWorld}, from one join on. What it sends goes through the same checks in the zone as a
 * real client's messages. {@code TestPlayer} documents what each call does, and how much time it takes.
 */
public final class SimulatedPlayer {
    private final SimulatedWorld world;
    private final Identity identity;
    private final @Nullable PlayerTranscript transcript;
    private SimulatedConnection connection;
    private @Nullable PlayerEntity lastEntity;
    private int lastInput;

    SimulatedPlayer(SimulatedWorld world, Identity identity, @Nullable PlayerTranscript transcript) {
        this.world = world;
        this.identity = identity;
        this.transcript = transcript;
        connection = world.connect(identity, 0, transcript);
    }

    // Looking

    public String name() {
        return identity.name();
    }

    /** Whether the player has a unit, which is still so for a while after their link has dropped. */
    public boolean isOnline() {
        return findEntity().isPresent();
    }

    public boolean isConnected() {
        return connection.isOpen() && isOnline();
    }

    private Optional<PlayerEntity> findEntity() {
        // Only a unit of the open connection is sure to be of the running server.
        if (lastEntity == null || lastEntity.isGone() || !connection.isOpen()) {
            lastEntity = world.entityOf(name()).orElse(null);
        }
        return Optional.ofNullable(lastEntity);
    }

    PlayerEntity entity() {
        return findEntity().orElseThrow(() -> new IllegalStateException(name() + " has left the game."));
    }

    /**
     * The player as the rules see it.
     *
     * @throws IllegalStateException if the player has left the game
     */
    public Player unit() {
        return entity();
    }

    /** The map that the player is on, unless a reload has taken it out of the game. */
    public ZoneMap zoneMap() {
        String map = entity().zone().map();
        return world.game()
                .gameVersion()
                .map(map)
                .orElseThrow(() -> new Refusal("The game no longer has the map '" + map + "'."));
    }

    public Optional<Dialog> dialog() {
        return entity().interactions().dialogOf(entity());
    }

    /** What the player has open, as their client is sent it. */
    public Wire.Interaction interaction() {
        return entity().interactions().viewOf(entity());
    }

    /** As the client was last sent them. */
    public List<Wire.Quest> quests() {
        return connection.quests();
    }

    /** Only for a world that {@linkplain WorldOptions#transcripts keeps transcripts}. */
    public PlayerTranscript transcript() {
        return Objects.requireNonNull(transcript, "This world keeps no transcripts.");
    }

    /**
     * The unit of that kind in the player's zone that is nearest to a point.
     *
     * @throws Refusal if there is none
     */
    public Unit nearest(String kind, Point point) {
        return entity().zone().units().stream()
                .filter(unit -> unit.kind().equals(kind) && !(unit instanceof Player))
                .min(Comparator.comparingDouble(unit -> unit.position().distanceTo(point)))
                .orElseThrow(() -> new Refusal("There is no " + kind + " in " + name() + "'s zone."));
    }

    // Inputs and requests

    /** No time passes. */
    public void send(Intent intent) {
        requireLink();
        world.send(
                new ZoneMessage.Inputs(connection.ref(), List.of(new Input(++lastInput, Input.NEXT_FRAME, intent)), 0));
    }

    public void click(Point goal) {
        send(new Intent.WalkTo(Position.ofTiles(goal.x(), goal.y())));
    }

    /** Whether the player neither walks nor fades out to another map. */
    public boolean isStill() {
        return !entity().isMoving() && entity().departure() == null;
    }

    public static Wire.Act.Builder action(String action) {
        return Wire.Act.newBuilder().setName(action);
    }

    public static Wire.Act.Builder aimedAt(Wire.Act.Builder act, Point point) {
        return act.setPoint(WorldCodec.encode(Position.ofTiles(point.x(), point.y())));
    }

    /** The request that uses an item, which may still need a target. */
    public Wire.Act.Builder using(String item) {
        GameData.ItemKind kind = ApiArguments.requireEntry(world.data().items(), "items", item);
        if (kind.use().isEmpty()) {
            throw new Refusal(kind.name() + " cannot be used.");
        }
        return action(kind.use()).setItem(item);
    }

    /** Sends a request about what the player has open. Otherwise it is like {@link #request}. */
    public void interact(Function<PlayerRequests, Wire.Act.Builder> request) {
        request(request.apply(new PlayerRequests(interaction())));
    }

    public void confirmTrade() {
        world.advanceUntil(() -> !interaction().getTrade().getUnderReview());
        interact(PlayerRequests::confirmTrade);
    }

    /**
     * Sends a request, and runs frames until it is answered, which takes one.
     *
     * @throws Refusal if the zone or the rules refuse it
     */
    public void request(Wire.Act.Builder act) {
        PlayerEntity entity = entity();
        requireLink();
        // One may be left over from a request that ended in a failure.
        connection.answers().clear();
        world.request(entity, new ZoneMessage.Act(connection.ref(), act.build()));
        world.advanceUntil(() -> !connection.answers().isEmpty());
        Wire.Answer answer = connection.answers().remove();
        if (answer.getCodeValue() != 0) {
            throw new Refusal(answer.getReason());
        }
    }

    private void requireLink() {
        if (!connection.isOpen() && isOnline()) {
            throw new Refusal(name() + " has no connection. Reconnect first.");
        }
    }

    /** The calls that first walk to where they are needed. */
    public PlayerNavigator navigator() {
        return new PlayerNavigator(world, this);
    }

    // The connection

    public void leave() {
        requireLink();
        if (connection.isOpen()) {
            world.send(new ZoneMessage.Leave(connection.ref()));
        }
        world.runFrame();
        world.leaveParty(name());
    }

    public void dropLink() {
        if (!isConnected()) {
            throw new Refusal(name() + " has no connection to drop.");
        }
        connection.ref().dropConnection();
        world.send(new ZoneMessage.Away(connection.ref()));
        world.runFrame();
    }

    public void reconnect() {
        if (isConnected()) {
            throw new Refusal(name() + " is connected already.");
        }
        logInAgain();
    }

    public void logInAgain() {
        connection = world.connect(identity, lastInput, transcript);
        lastEntity = null;
        world.adopt(this);
        world.runFrame();
    }

    void serverGone() {
        connection.closed();
        lastEntity = null;
    }

    SimulatedConnection connection() {
        return connection;
    }
}
