package dev.ninegrid.server.zone.player;

import dev.ninegrid.api.Action;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.game.GameData;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.rules.ApiPoints;
import dev.ninegrid.server.game.rules.Handler;
import dev.ninegrid.server.game.rules.InvalidRequestException;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.FrameRate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks players' actions, slash commands and other requests against the game's data, and hands them to its rules. */
final class ActionHandler {
    private final ZoneContext context;

    private record ActionUse(PlayerEntity player, @Nullable Entity aim, Point point, Optional<String> item)
            implements Action {
        @Override
        public Entity target() {
            if (aim == null) {
                throw new IllegalStateException(
                        "This action is aimed at no unit. Give it \"target\": \"unit\" in game.json.");
            }
            return aim;
        }
    }

    enum Outcome {
        DONE,
        REFUSED,
        NOT_YET
    }

    ActionHandler(ZoneContext context) {
        this.context = context;
    }

    /**
     * Queues an answer for the player, unless the outcome is {@code NOT_YET}.
     *
     * @param isEarly whether the player has yet to get to where they saw themselves, and so may still come into reach
     */
    Outcome execute(PlayerEntity player, Wire.Act act, boolean isEarly) {
        if (player.departure() != null) {
            player.queueMessage(
                    message(act, UserMessageCodec.answer(Wire.Answer.Code.UNAVAILABLE, ZoneMessage.WHILE_LEAVING)));
            return Outcome.REFUSED;
        }
        Wire.Answer.Builder answer;
        try {
            answer = switch (act.getWithCase()) {
                case ARGUMENTS -> command(player, act);
                case INTERACTION -> outcome(context.interactions().handle(player, act.getInteraction()));
                case TRADE_WITH -> {
                    context.interactions().requestTrade(player, act.getTradeWith());
                    yield outcome(true);
                }
                case DECLINE_TRADE -> {
                    context.interactions().declineTrade(player, act.getDeclineTrade());
                    yield outcome(true);
                }
                default -> action(player, act);
            };
        } catch (Refusal | InvalidRequestException refused) {
            if (isEarly && refused instanceof OutOfReachException) {
                return Outcome.NOT_YET;
            }
            answer = UserMessageCodec.answer(Wire.Answer.Code.FORBIDDEN, UserMessage.from(refused));
        }
        player.queueMessage(message(act, answer));
        return answer.getCode() == Wire.Answer.Code.OK ? Outcome.DONE : Outcome.REFUSED;
    }

    private Wire.Answer.Builder command(PlayerEntity player, Wire.Act act) {
        Handler<RuleSet.SlashCommand> handler = context.game().rules().command(act.getName());
        if (handler == null) {
            throw new InvalidRequestException(
                    UserMessage.of("There is no command /%s. /help lists them.", UntrustedText.excerpt(act.getName())));
        }
        var command = new RuleSet.SlashCommand(player, UntrustedText.clean(act.getArguments()));
        return outcome(context.dispatcher().runRequest(handler, command, () -> "/" + act.getName(), player));
    }

    private Wire.Answer.Builder action(PlayerEntity player, Wire.Act act) {
        String name = act.getName();
        GameData.ActionKind data = context.game().data().actions().get(name);
        Handler<Action> handler = context.game().rules().actions().get(name);
        if (data == null || handler == null) {
            throw new InvalidRequestException(
                    data == null
                            ? UserMessage.of("There is no action '%s'. /help lists them.", UntrustedText.excerpt(name))
                            : UserMessage.of("The game has no rule for %s yet.", UserMessage.gameText(data.title())));
        }
        long wait = player.cooldownLeft(name);
        if (wait > 0) {
            return UserMessageCodec.answer(
                            Wire.Answer.Code.TOO_SOON,
                            UserMessage.of("%s is not ready yet.", UserMessage.gameText(data.title())))
                    .setRetryAfterMs((int) FrameRate.PERIOD.multipliedBy(wait).toMillis());
        }
        boolean done = context.dispatcher()
                .runRequest(handler, aim(player, act, data), () -> "the action '" + name + "'", player);
        if (done && !data.cooldown().isZero()) {
            player.startCooldown(name, FrameRate.framesIn(data.cooldown()));
        }
        return outcome(done);
    }

    private ActionUse aim(PlayerEntity player, Wire.Act act, GameData.ActionKind data) {
        Optional<String> item = usedItem(player, act);
        ActionUse use = switch (data.target()) {
            case NONE -> new ActionUse(player, null, player.position(), item);
            case UNIT -> {
                Entity target = context.entities().withId(act.getUnit());
                // A unit that is hidden or out of view gets the same answer as one that does not exist, so that
                // probing ids reveals nothing.
                if (target == null
                        || !target.isKnownTo(player)
                        || !player.unit().cell().sees(target.unit().cell())
                        || !data.suits(target.unit())) {
                    throw new InvalidRequestException(
                            data.kinds().isEmpty()
                                    ? UserMessage.of("%s needs a target.", UserMessage.gameText(data.title()))
                                    : UserMessage.of(
                                            "%s needs a target: %s.",
                                            UserMessage.gameText(data.title()), String.join(" or ", data.kinds())));
                }
                yield new ActionUse(player, target, target.position(), item);
            }
            case POINT -> {
                if (!act.hasPoint()) {
                    throw new InvalidRequestException(
                            UserMessage.of("%s needs a point to aim at.", UserMessage.gameText(data.title())));
                }
                yield new ActionUse(player, null, ApiPoints.toPoint(WorldCodec.decodePosition(act.getPoint())), item);
            }
        };
        var reach = new ReachCheck(context, player, data, act);
        Optional<UserMessage> problem =
                use.aim() != null ? reach.problemWith(use.aim()) : reach.problemWith(ApiPoints.toPosition(use.point()));
        if (problem.isPresent()) {
            throw new OutOfReachException(problem.get());
        }
        return use;
    }

    private Optional<String> usedItem(PlayerEntity player, Wire.Act act) {
        String name = act.getItem();
        if (name.isEmpty()) {
            return Optional.empty();
        }
        GameData.ItemKind item = context.game().data().items().get(name);
        if (item == null || player.count(name) == 0) {
            throw new InvalidRequestException(UserMessage.of("You do not have that item."));
        }
        if (!item.use().equals(act.getName())) {
            throw new InvalidRequestException(
                    UserMessage.of("%s cannot be used like that.", UserMessage.gameText(item.name())));
        }
        return Optional.of(name);
    }

    private static Wire.Answer.Builder outcome(boolean done) {
        return done
                ? Wire.Answer.newBuilder()
                : UserMessageCodec.answer(
                        Wire.Answer.Code.UNAVAILABLE,
                        UserMessage.of("That failed in the game's rules. The server's log says why."));
    }

    private static final class OutOfReachException extends InvalidRequestException {
        private static final long serialVersionUID = 1;

        OutOfReachException(UserMessage reason) {
            super(reason);
        }
    }

    private static Wire.ServerMessage message(Wire.Act act, Wire.Answer.Builder answer) {
        return Wire.ServerMessage.newBuilder()
                .setAnswer(answer.setRequest(act.getRequest()))
                .build();
    }
}
