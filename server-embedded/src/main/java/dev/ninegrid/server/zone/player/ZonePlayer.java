package dev.ninegrid.server.zone.player;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.saving.PlayerLocation;
import dev.ninegrid.server.store.world.PlayerSave;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.replication.PlayerView;
import dev.ninegrid.server.zone.state.PlayerPersistence;
import dev.ninegrid.server.zone.state.ZonePersistence;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A player who has a unit in the zone. It outlasts their connections: a reconnect or a second login takes it over. */
public final class ZonePlayer {
    private static final long CONNECTED = Long.MAX_VALUE;

    private final PlayerEntity entity;
    private final PlayerPersistence persistence;
    private ZoneMessage.Join join;
    private PlayerView view;
    private @Nullable ClickTimer clickTimer;
    private Wire.Party partyRoster = Wire.Party.getDefaultInstance();

    /** What the client was last told is open; null until this zone has told this connection. */
    private Wire.@Nullable Interaction sentInteraction;

    /** What this zone has last told the directory; null until it has. */
    private @Nullable Boolean reportedHidden;

    /** The frame in which the player is logged out unless they reconnect. */
    private long graceEndFrame = CONNECTED;

    ZonePlayer(PlayerEntity entity, ZoneMessage.Join join, PlayerPersistence persistence) {
        this.entity = entity;
        this.join = join;
        this.persistence = persistence;
        persistence.claimIfNewlyRegistered(join.identity());
        entity.setHasAccount(join.identity().hasAccount());
        view = new PlayerView(join);
    }

    static ZonePlayer restore(
            Nodes.ZoneState.Player snapshot, PlayerEntity entity, ZoneMessage.Join join, ZonePersistence zone) {
        var player = new ZonePlayer(entity, join, PlayerPersistence.restore(zone, entity, snapshot));
        player.partyRoster = snapshot.getPartyRoster();
        player.graceEndFrame = snapshot.getLeavesInFrame();
        player.view.continueFromEpoch(snapshot.getEpoch());
        return player;
    }

    /** The part of the player's state that their entity does not hold. */
    public Nodes.ZoneState.Player snapshot() {
        var snapshot = Nodes.ZoneState.Player.newBuilder()
                .setKey(identity().key())
                .setLeavesInFrame(graceEndFrame)
                .setPartyRoster(partyRoster)
                .setEpoch(view.epoch());
        persistence.writeTo(snapshot);
        return snapshot.build();
    }

    void handOverTo(ZoneMessage.Join next) {
        join = next;
        persistence.claimIfNewlyRegistered(next.identity());
        entity.setHasAccount(next.identity().hasAccount());
        view = new PlayerView(next);
        clickTimer = null;
        sentInteraction = null;
        entity.resetMovement(next.lastInput());
        // The new connection numbers its requests from the start.
        entity.dropQueuedAnswers();
        graceEndFrame = CONNECTED;
    }

    void goAwayUntil(long frame) {
        entity.resetMovement(0);
        graceEndFrame = frame;
    }

    /** Whether the connection has dropped, and the unit is waiting for a reconnect. */
    public boolean isAway() {
        return graceEndFrame != CONNECTED;
    }

    void reportIfHiddenChanged(DirectoryLink directory) {
        if (reportedHidden == null || reportedHidden != entity.isHidden()) {
            reportedHidden = entity.isHidden();
            directory.setHidden(identity(), reportedHidden);
        }
    }

    /** Where the members of the player's party are, as the directory has last said. */
    Wire.Party partyRoster() {
        return partyRoster;
    }

    /** The id is empty for no party. The roster follows. */
    public void joinParty(String id) {
        entity.setParty(id);
        partyRoster = Wire.Party.getDefaultInstance();
    }

    public void setPartyRoster(Wire.Party roster) {
        partyRoster = roster;
    }

    boolean isGraceOver(long frame) {
        return frame >= graceEndFrame;
    }

    /** Applies the debug options that any player may set for their own view. */
    public void setDebugOptions(Wire.Debug wanted) {
        view.setChecksumEveryFrame(wanted.getChecksumEveryFrame());
        entity.movement().setTraced(wanted.getTraceSearches());
        clickTimer = wanted.getTraceClicks() ? Objects.requireNonNullElseGet(clickTimer, ClickTimer::new) : null;
    }

    /** Null unless the player has asked for their clicks to be timed. */
    public @Nullable ClickTimer clickTimer() {
        return clickTimer;
    }

    /** Sends any change in what the player has open, and then the answers and notices that are queued. */
    public void flushMessages() {
        Wire.Interaction open = entity.interactions().viewOf(entity);
        if (!open.equals(sentInteraction)) {
            sentInteraction = open;
            connection()
                    .tell(Wire.ServerMessage.newBuilder().setInteraction(open).build());
        }
        if (entity.hasQueuedMessages()) {
            entity.flushMessages(connection()::tell);
        }
    }

    Stream<PlayerSave> takeSave(PlayerLocation at, boolean isLast) {
        return persistence.takeSave(identity().account(), at, isLast).stream();
    }

    PlayerPersistence persistence() {
        return persistence;
    }

    public PlayerEntity entity() {
        return entity;
    }

    public Identity identity() {
        return join.identity();
    }

    public ConnectionRef connection() {
        return join.connection();
    }

    public PlayerView view() {
        return view;
    }
}
