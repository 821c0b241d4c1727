package dev.ninegrid.server.zone;

import dev.ninegrid.api.Action;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.game.GameData;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.rules.Handler;
import dev.ninegrid.server.rules.Rulebook;
import dev.ninegrid.world.Frames;
import org.jspecify.annotations.Nullable;

/** Checks players' actions and slash commands against the game's data, and hands them to its rules. */
final class Actions {
    private final Scene scene;

    private record Use(Avatar player, @Nullable Actor aim, Point point) implements Action {
        @Override
        public Actor target() {
            if (aim == null) {
                throw new IllegalStateException(
                        "This action is aimed at no unit. Give it \"target\": \"unit\" in game.json.");
            }
            return aim;
        }
    }

    Actions(Scene scene) {
        this.scene = scene;
    }

    /** Tells whether it was granted. */
    boolean carryOut(Avatar player, Wire.Act act) {
        if (player.departure() != null) {
            player.mail.add(message(act, refusal(Wire.Answer.Code.UNAVAILABLE, ZoneMessage.WHILE_LEAVING)));
            return false;
        }
        Wire.Answer.Builder answer;
        try {
            answer = act.hasArguments() ? command(player, act) : action(player, act);
        } catch (Refusal refused) {
            answer = refusal(Wire.Answer.Code.FORBIDDEN, String.valueOf(refused.getMessage()));
        }
        player.mail.add(message(act, answer));
        return answer.getCode() == Wire.Answer.Code.OK;
    }

    private Wire.Answer.Builder command(Avatar player, Wire.Act act) {
        Handler<Rulebook.Typed> handler = scene.edition().rules().command(act.getName());
        if (handler == null) {
            throw new Refusal("There is no command /" + PlayerText.excerpt(act.getName()) + ". /help lists them.");
        }
        var typed = new Rulebook.Typed(player, PlayerText.clean(act.getArguments()));
        return outcome(scene.referee.ask(handler, typed, () -> "/" + act.getName(), player));
    }

    private Wire.Answer.Builder action(Avatar player, Wire.Act act) {
        String name = act.getName();
        GameData.Action data = scene.edition().data().actions().get(name);
        Handler<Action> handler = scene.edition().rules().actions().get(name);
        if (data == null || handler == null) {
            throw new Refusal(
                    data == null
                            ? "There is no action '" + PlayerText.excerpt(name) + "'. /help lists them."
                            : "The game has no rule for " + data.title() + " yet.");
        }
        long wait = player.cooldowns.getOrDefault(name, 0L) - scene.frame();
        if (wait > 0) {
            return refusal(Wire.Answer.Code.TOO_SOON, data.title() + " is not ready yet.")
                    .setRetryAfterMs((int) Frames.PERIOD.multipliedBy(wait).toMillis());
        }
        boolean done = scene.referee.ask(handler, aim(player, act, data), () -> "the action '" + name + "'", player);
        if (done && !data.cooldown().isZero()) {
            player.markUnsaved();
            player.cooldowns.put(name, scene.frame() + Frames.in(data.cooldown()));
            player.untold.add(Avatar.Secret.COOLDOWNS);
        }
        return outcome(done);
    }

    private Use aim(Avatar player, Wire.Act act, GameData.Action data) {
        Use use = switch (data.target()) {
            case NONE -> new Use(player, null, player.position());
            case UNIT -> {
                Actor target = scene.cast.withId(act.getUnit());
                // One out of view gets the same answer as one that is gone, so that asking tells nothing.
                if (target == null || !player.unit().cell().sees(target.unit().cell()) || !data.suits(target.kind())) {
                    throw new Refusal(data.title() + " needs a target"
                            + (data.kinds().isEmpty() ? "." : ": " + String.join(" or ", data.kinds()) + "."));
                }
                yield new Use(player, target, target.position());
            }
            case POINT -> {
                if (!act.hasPoint()) {
                    throw new Refusal(data.title() + " needs a point to aim at.");
                }
                yield new Use(player, null, Actor.pointOf(WorldCodec.decodePosition(act.getPoint())));
            }
        };
        if (use.point().distanceTo(player.position()) > data.range()) {
            throw new Refusal("That is too far for " + data.title() + ". Go nearer.");
        }
        return use;
    }

    private static Wire.Answer.Builder outcome(boolean done) {
        return done
                ? Wire.Answer.newBuilder()
                : refusal(Wire.Answer.Code.UNAVAILABLE, "That failed in the game's rules. The server's log says why.");
    }

    private static Wire.Answer.Builder refusal(Wire.Answer.Code code, String reason) {
        return Wire.Answer.newBuilder().setCode(code).setReason(reason);
    }

    private static Wire.ServerMessage message(Wire.Act act, Wire.Answer.Builder answer) {
        return Wire.ServerMessage.newBuilder()
                .setAnswer(answer.setRequest(act.getRequest()))
                .build();
    }
}
