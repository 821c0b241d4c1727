package dev.ninegrid.server.directory;

import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.link.SessionState;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.saving.PlayerLocation;
import dev.ninegrid.server.store.world.DamagedRowException;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.zone.ZoneHandle;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes players from the store into a zone, and from zone to zone, so that each exists exactly once. */
final class PlayerPlacement {
    private static final Logger LOG = LoggerFactory.getLogger(PlayerPlacement.class);
    private static final UserMessage NODE_LOST =
            UserMessage.of("This map's server was lost, and the map starts again on another.");
    private static final UserMessage ZONE_FAILED = UserMessage.of("This map has stopped working, and starts again.");
    private static final UserMessage TRANSFER_LOST =
            UserMessage.of("The server lost track of you, and has brought you back.");
    private static final UserMessage CANNOT_LOAD =
            UserMessage.of("The server cannot load your character just now. Try again in a while.");

    private final DirectoryDependencies dependencies;
    private final OnlinePlayers players;
    private final ZoneInstances instances;
    private final BiConsumer<ConnectionRef, ZoneMap> onArrival;

    PlayerPlacement(
            DirectoryDependencies dependencies,
            OnlinePlayers players,
            ZoneInstances instances,
            BiConsumer<ConnectionRef, ZoneMap> onArrival) {
        this.dependencies = dependencies;
        this.players = players;
        this.instances = instances;
        this.onArrival = onArrival;
    }

    /** Loads a player who is in no zone and sends them to one, or forgets them if nobody is connected any more. */
    void load(OnlinePlayer player) {
        if (!player.isConnected()) {
            remove(player, Code.SILENT, UserMessage.EMPTY);
        } else if (player.identity().hasAccount()) {
            var unused = dependencies
                    .worldStore()
                    .claim(player.identity().account())
                    .whenCompleteAsync(
                            (claim, failure) -> claimed(player, failure == null ? claim.orElse(null) : null, failure),
                            dependencies.loop());
        } else {
            PlayerTransfer guest = PlayerTransfer.loggingIn(instances.gameVersion(), null);
            arrive(player, player.recovery == null ? guest : guest.divertedTo(player.recovery.place()));
        }
    }

    /** Loads a player who was on that map when its node was lost, together with the previous coordinator. */
    void loadAfterNodeLoss(OnlinePlayer player, String map) {
        player.recovery = new OnlinePlayer.Recovery(PlayerLocation.on(map, null, Facing.SOUTH), NODE_LOST);
        load(player);
    }

    private void claimed(OnlinePlayer player, @Nullable PlayerClaim claim, @Nullable Throwable failure) {
        boolean failed = failure != null;
        if (failure instanceof DamagedRowException) {
            LOG.error("{}", failure.getMessage());
        }
        if (!player.equals(players.of(player.identity()))) {
            // The load timed out while the claim was pending.
            return;
        }
        if (!player.isConnected()) {
            remove(player, Code.SILENT, UserMessage.EMPTY);
        } else if (failure instanceof DamagedRowException) {
            remove(
                    player,
                    Code.KICKED,
                    UserMessage.of("Your character's saved data is damaged."
                            + " Ask the server's host to repair it; its log says how."));
        } else if (claim == null && !player.identity().owner()) {
            remove(
                    player,
                    failed ? Code.UNAVAILABLE : Code.KICKED,
                    failed ? CANNOT_LOAD : UserMessage.of("Your account has been deleted. Ask the server's host why."));
        } else {
            if (claim == null) {
                player.connection()
                        .warn(UserMessage.of("Your character could not be loaded, so this visit will not be saved."
                                + " The log says why."));
            }
            arrive(player, PlayerTransfer.loggingIn(instances.gameVersion(), claim));
        }
    }

    private void arrive(OnlinePlayer player, PlayerTransfer planned) {
        GameVersion gameVersion = instances.gameVersion();
        PlayerTransfer transfer = (gameVersion.map(planned.to().map()).isPresent()
                        ? planned
                        : planned.turnedBack(gameVersion))
                .inParty(partyIdOf(player));
        PlayerLocation to = transfer.to();
        ZoneMap map = gameVersion.map(to.map()).orElseThrow();
        ZoneInstance instance = (to.isPrivate()
                        ? instances.enterPrivate(map, to.key())
                        : instances.enter(map, partyZoneOn(map.name(), player)))
                .orElse(null);
        if (instance != null) {
            onArrival.accept(player.connection(), map);
            admit(player, instance, transfer);
        } else if (to.isPrivate()) {
            player.connection()
                    .warn(UserMessage.of(
                            "The server cannot open a private copy of that map just now. Try again in a while."));
            arrive(player, transfer.turnedBack(gameVersion));
        } else {
            remove(
                    player,
                    Code.UNAVAILABLE,
                    UserMessage.of("The map that you are on is not working just now. Try again in a while."));
        }
    }

    private static void admit(OnlinePlayer player, ZoneInstance instance, PlayerTransfer transfer) {
        SessionState session = player.session;
        player.instance = instance;
        instance.zone.admit(session.join(), transfer);
        session.debug().ifPresent(instance.zone::send);
        if (session.isAway()) {
            instance.zone.send(new ZoneMessage.Away(session.connection()));
        }
        OnlinePlayer.Recovery recovery = player.recovery;
        if (recovery != null) {
            player.recovery = null;
            player.connection()
                    .warn(UserMessage.sentences(
                            recovery.notice(),
                            player.identity().hasAccount()
                                    ? UserMessage.of("You are as you were last saved.")
                                    : UserMessage.of("Guests are not saved, so you start afresh.")));
        }
    }

    /** Puts a debug bot into a zone, even a full one. */
    void placeBot(ZoneMessage.Join join, ZoneInstance instance, Position position) {
        admit(
                players.addUnnamed(new SessionState(join)),
                instance.enter(),
                PlayerTransfer.loggingIn(instances.gameVersion(), null)
                        .divertedTo(new PlayerLocation(instance.map, position, Facing.SOUTH, instance.key, 0)));
    }

    /** Empty for a player who is in no party. */
    String partyIdOf(OnlinePlayer player) {
        return dependencies
                .parties()
                .of(player.identity())
                .map(PartyLookup.PartyInfo::id)
                .orElse("");
    }

    private Optional<ZoneInstance> partyZoneOn(String map, OnlinePlayer player) {
        return dependencies.parties().of(player.identity()).stream()
                .flatMap(party -> party.members().stream())
                .flatMap(name -> players.named(name).stream())
                .flatMap(member -> Stream.ofNullable(member.instance))
                .filter(instance -> instance.isPublic() && instance.map.equals(map))
                .findFirst();
    }

    /** The zone has removed the unit of that connection. A player who has joined again meanwhile is loaded again. */
    void unitRemoved(OnlinePlayer player, ConnectionRef connection, Code code, UserMessage reason) {
        if (!leaveZone(player) && player.connection().equals(connection)) {
            remove(player, code, reason);
        } else {
            load(player);
        }
    }

    /** The zone has sent the player to another map. After a logout, the saved state is used instead. */
    void transfer(OnlinePlayer player, PlayerTransfer transfer) {
        if (leaveZone(player)) {
            load(player);
        } else {
            arrive(player, transfer);
        }
    }

    void nodeLost(List<? extends ZoneHandle> zones) {
        reloadPlayersOf(zones, NODE_LOST);
    }

    void zoneFailed(ZoneHandle zone) {
        reloadPlayersOf(List.of(zone), ZONE_FAILED);
    }

    void transferLost(OnlinePlayer player) {
        reload(player, TRANSFER_LOST);
    }

    void loadTimedOut(OnlinePlayer player) {
        remove(player, Code.UNAVAILABLE, CANNOT_LOAD);
    }

    private void reloadPlayersOf(List<? extends ZoneHandle> zones, UserMessage notice) {
        zones.forEach(instances::forget);
        zones.stream().flatMap(zone -> players.in(zone).stream()).toList().forEach(player -> reload(player, notice));
    }

    private void reload(OnlinePlayer player, UserMessage notice) {
        ZoneInstance lost = Objects.requireNonNull(player.instance);
        player.recovery =
                new OnlinePlayer.Recovery(new PlayerLocation(lost.map, null, Facing.SOUTH, lost.key, 0), notice);
        leaveZone(player);
        load(player);
    }

    /** Returns whether the zone had been told to remove the unit. */
    private boolean leaveZone(OnlinePlayer player) {
        instances.leave(Objects.requireNonNull(player.instance));
        player.instance = null;
        player.departures++;
        boolean wasLeaving = player.leaving;
        player.leaving = false;
        return wasLeaving;
    }

    private void remove(OnlinePlayer player, Code code, UserMessage reason) {
        players.remove(player);
        if (!player.session.hasLeft()) {
            player.connection().release(code, reason);
        }
    }
}
