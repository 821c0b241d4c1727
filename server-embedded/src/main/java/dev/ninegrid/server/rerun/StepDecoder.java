package dev.ninegrid.server.rerun;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.ninegrid.move.Knockback;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.NoOpGateLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.saving.PlayerMail;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.zone.event.ZoneEvent;
import dev.ninegrid.server.zone.state.PlayerTransferCodec;
import dev.ninegrid.text.UntrustedText;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Turns recorded steps into events, and gives the recorded players identities and connections that lead nowhere. */
final class StepDecoder {
    private final Supplier<GameVersion> reloads;
    private final String gameId;
    private final String map;
    private final GateLink gate = new NoOpGateLink();
    private final ConnectionRef nobody = new ConnectionRef(gate, 0);
    private final Map<String, ConnectionRef> connections = new HashMap<>();
    private int lastConnection;

    /** @param reloads gives the game for each recorded reload */
    StepDecoder(Supplier<GameVersion> reloads, String gameId, String map) {
        this.reloads = reloads;
        this.gameId = gameId;
        this.map = map;
    }

    /** An account's id is the one that a guest of that name would get, so a guest who registers keeps their unit. */
    private static Identity identityOf(String name, boolean hasAccount, boolean owner) {
        var guest = new Identity(name, 0, "", InetAddress.getLoopbackAddress(), owner);
        return hasAccount ? new Identity(name, guest.futureAccount(), "", guest.address(), owner) : guest;
    }

    private static Identity identityOf(Tape.Step step) {
        return identityOf(step.getPlayer(), true, false);
    }

    /** Gives the player a new connection. */
    ZoneMessage.Join connect(Tape.RecordedPlayer player, int lastInput) {
        var connection = new ConnectionRef(gate, ++lastConnection);
        connections.put(UntrustedText.nameKey(player.getName()), connection);
        return new ZoneMessage.Join(
                connection,
                identityOf(player.getName(), player.getHasAccount(), player.getOwner()),
                Wire.Sync.getDefaultInstance(),
                lastInput);
    }

    ConnectionRef connectionOf(String player) {
        return connections.getOrDefault(UntrustedText.nameKey(player), nobody);
    }

    /** For any step but a result. */
    ZoneEvent decode(Tape.Step step, Runnable onFrameSent) throws InvalidProtocolBufferException {
        return switch (step.getEventCase()) {
            case TICK ->
                new ZoneEvent.Tick(ZoneEvent.Pace.valueOf(step.getTick().name()), 0, onFrameSent);
            case ADMIT ->
                new ZoneEvent.PlayerAdmitted(
                        connect(step.getAdmit().getPlayer(), step.getAdmit().getLastInput()),
                        PlayerTransferCodec.decode(
                                Nodes.PlayerTransfer.parseFrom(step.getAdmit().getTransfer())));
            case PARTY -> new ZoneEvent.PartyChanged(identityOf(step), step.getParty());
            case GUEST_MAIL -> new ZoneEvent.GuestMail(identityOf(step), step.getGuestMail());
            case MAIL_ANNOUNCED -> new ZoneEvent.MailAnnounced(identityOf(step));
            case MAIL_SETTLED ->
                new ZoneEvent.MailSettled(
                        new WorldStore.AddressedMail(
                                0,
                                gameId,
                                step.getMailSettled().getRecipient(),
                                PlayerMail.decode(step.getMailSettled().getBody())
                                        .orElseThrow()),
                        step.getMailSettled().getReturned());
            case SUPERSEDED -> new ZoneEvent.AccountSuperseded(identityOf(step).account());
            case RELOADED_MAP_HASH -> new ZoneEvent.GameReloaded(reloads.get(), map);
            case STOP_FOR_GOOD -> new ZoneEvent.StopOrdered(step.getStopForGood());
            default -> new ZoneEvent.GateMessage(decodeMessage(step));
        };
    }

    private ZoneMessage decodeMessage(Tape.Step step) {
        ConnectionRef connection = connectionOf(step.getPlayer());
        return switch (step.getEventCase()) {
            case INPUTS ->
                new ZoneMessage.Inputs(
                        connection,
                        step.getInputs().getListList().stream()
                                .flatMap(input -> MoveCodec.decode(input).stream())
                                .toList(),
                        0);
            case ACT -> new ZoneMessage.Act(connection, step.getAct());
            case HAND_OVER ->
                connect(step.getHandOver().getPlayer(), step.getHandOver().getLastInput());
            case AWAY -> new ZoneMessage.Away(connection);
            case LEAVE -> new ZoneMessage.Leave(connection);
            case SKIP -> new ZoneMessage.Skip(connection, step.getSkip());
            case KNOCK ->
                new ZoneMessage.Knock(
                        connection,
                        new Knockback(
                                step.getKnock().getHeading(), step.getKnock().getDistance()));
            case ORDER -> new ZoneMessage.Order(connection, step.getOrder());
            default -> throw new IllegalArgumentException("an event of an unknown kind");
        };
    }
}
