package dev.ninegrid.server.zone.recording;

import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.event.ZoneEvent;
import dev.ninegrid.server.zone.player.ZonePlayer;
import dev.ninegrid.server.zone.player.ZonePlayers;
import dev.ninegrid.server.zone.state.PlayerTransferCodec;

/** Encodes an event for a recording. It names players by name, and never writes a session, an address or an account. */
final class StepEncoder {
    private final ZoneContext context;
    private final ZonePlayers players;

    StepEncoder(ZoneContext context, ZonePlayers players) {
        this.context = context;
        this.players = players;
    }

    static Tape.RecordedPlayer encode(Identity identity) {
        return Tape.RecordedPlayer.newBuilder()
                .setName(identity.name())
                .setHasAccount(identity.hasAccount())
                .setOwner(identity.owner())
                .build();
    }

    /** A command that the rules do not have may be a mistyped whisper or password. They never see its text. */
    static Wire.Act withoutStrayText(Wire.Act act, RuleSet rules) {
        return act.hasArguments() && rules.command(act.getName()) == null
                ? act.toBuilder().setName("").setArguments("").build()
                : act;
    }

    /** Call before the event is applied. The step has no event if it cannot affect the simulation. */
    Tape.Step.Builder encode(ZoneEvent event) {
        var step = Tape.Step.newBuilder();
        if (event instanceof ZoneEvent.Tick tick) {
            step.setTick(Tape.Step.Pace.valueOf(tick.pace().name()));
        } else if (event instanceof ZoneEvent.GateMessage sent) {
            encode(sent.message(), step);
        } else if (event instanceof ZoneEvent.RequestCompleted done) {
            step.getResultBuilder()
                    .setRequest(done.request())
                    .setSource(ExternalValueCodec.encode(done.source()))
                    .setValue(ExternalValueCodec.encodeResult(done.source(), done.result()));
        } else if (event instanceof ZoneEvent.PlayerAdmitted admitted) {
            step.setAdmit(encode(admitted.join())
                    .setTransfer(PlayerTransferCodec.encode(admitted.transfer()).toByteString()));
        } else if (event instanceof ZoneEvent.PartyChanged change) {
            about(change.player(), step).setParty(change.party());
        } else if (event instanceof ZoneEvent.GuestMail mail) {
            about(mail.player(), step).setGuestMail(mail.body());
        } else if (event instanceof ZoneEvent.MailAnnounced mail) {
            about(mail.player(), step).setMailAnnounced(true);
        } else if (event instanceof ZoneEvent.MailSettled settled) {
            step.getMailSettledBuilder()
                    .setRecipient(settled.message().recipient())
                    .setBody(settled.message().mail().encode())
                    .setReturned(settled.isReturned());
        } else if (event instanceof ZoneEvent.AccountSuperseded superseded) {
            players.all().stream()
                    .filter(player -> player.identity().account() == superseded.account())
                    .forEach(player -> about(player.identity(), step).setSuperseded(true));
        } else if (event instanceof ZoneEvent.GameReloaded reloaded) {
            step.setReloadedMapHash(
                    CheckpointCodec.hashOf(reloaded.game().map(reloaded.map()).orElse(context.map())));
        } else if (event instanceof ZoneEvent.StopOrdered stop) {
            step.setStopForGood(stop.forGood());
        } else {
            throw new IllegalArgumentException("A recording cannot hold " + event.getClass() + ". Add it here.");
        }
        return step;
    }

    /** The name stays empty unless that player is here, since another may have the same name. */
    private Tape.Step.Builder about(Identity identity, Tape.Step.Builder step) {
        return players.find(identity).isPresent() ? step.setPlayer(identity.name()) : step;
    }

    private static Tape.Step.Arrival.Builder encode(ZoneMessage.Join join) {
        return Tape.Step.Arrival.newBuilder().setPlayer(encode(join.identity())).setLastInput(join.lastInput());
    }

    private void encode(ZoneMessage message, Tape.Step.Builder step) {
        ZonePlayer sender = players.withConnection(message.connection());
        step.setPlayer(sender == null ? "" : sender.identity().name());
        if (message instanceof ZoneMessage.Inputs inputs) {
            step.getInputsBuilder()
                    .addAllList(inputs.inputs().stream().map(MoveCodec::encode).toList());
        } else if (message instanceof ZoneMessage.Act act) {
            step.setAct(
                    sender == null
                            ? Wire.Act.getDefaultInstance()
                            : withoutStrayText(act.act(), context.game().rules()));
        } else if (message instanceof ZoneMessage.Join join) {
            players.find(join.identity()).ifPresent(present -> step.setHandOver(encode(join)));
        } else if (message instanceof ZoneMessage.Away) {
            step.setAway(true);
        } else if (message instanceof ZoneMessage.Leave) {
            step.setLeave(true);
        } else if (message instanceof ZoneMessage.Skip skip) {
            step.setSkip(skip.lastInput());
        } else if (message instanceof ZoneMessage.Knock knock) {
            step.getKnockBuilder()
                    .setHeading(knock.knockback().heading())
                    .setDistance(knock.knockback().distance());
        } else if (message instanceof ZoneMessage.Order order) {

            if (changesState(order.order())) {
                step.setOrder(order.order());
            }
        } else if (!(message instanceof ZoneMessage.Sync
                || message instanceof ZoneMessage.Refresh
                || message instanceof ZoneMessage.Debug)) {
            throw new IllegalArgumentException("A recording cannot hold " + message.getClass() + ". Add it here.");
        }
    }

    /** The other orders only observe, or show in the ticks and in the players' connections. */
    private static boolean changesState(Wire.DebugOrder order) {
        return switch (order.getKindCase()) {
            case TELEPORT, RESTART -> true;
            case WATCH, SLOWNESS, STEP, DROP_LINK, SIGHT, RECORD, MOVES_OF, RESET_HANDLER_TIMES, BOTS, KIND_NOT_SET ->
                false;
        };
    }
}
