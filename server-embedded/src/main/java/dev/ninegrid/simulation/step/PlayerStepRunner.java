package dev.ninegrid.simulation.step;

import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.simulation.world.PlayerRequests;
import dev.ninegrid.simulation.world.SimulatedPlayer;
import dev.ninegrid.simulation.world.SimulatedWorld;
import java.util.List;
import java.util.Optional;

/**
 * Turns a player's step into that player's calls. Each method returns whether the step applies. A {@link Refusal} before
 * any time has passed also means that it does not.
 */
final class PlayerStepRunner {
    private final SimulatedWorld world;

    PlayerStepRunner(SimulatedWorld world) {
        this.world = world;
    }

    boolean apply(Step.ByPlayer step) {
        SimulatedPlayer player = world.player(step.player()).orElse(null);
        if (step instanceof Step.Join) {
            return when(player == null || !player.isOnline(), () -> world.join(step.player()));
        } else if (player == null) {
            return false;
        } else if (step instanceof Step.Reconnect) {
            player.reconnect();
        } else if (!player.isConnected()) {
            return false;
        } else if (step instanceof Step.Leave) {
            player.leave();
        } else if (step instanceof Step.DropLink) {
            player.dropLink();
        } else if (step instanceof Step.SecondLogin) {
            player.logInAgain();
        } else {
            return play(player, step);
        }
        return true;
    }

    private boolean play(SimulatedPlayer player, Step.ByPlayer step) {
        if (step instanceof Step.Click click) {
            player.click(click.point());
        } else if (step instanceof Step.WalkTo walk) {
            player.navigator().approach(walk.point());
        } else if (step instanceof Step.Travel travel) {
            player.navigator().travelTo(travel.map());
        } else if (step instanceof Step.Act act) {
            return when(
                    world.data().actions().containsKey(act.action()),
                    () -> aim(player, SimulatedPlayer.action(act.action()), act.target()));
        } else if (step instanceof Step.Repeat repeat) {
            player.navigator().repeat(repeat.action(), unitOf(player, repeat.target()), repeat.times());
        } else if (step instanceof Step.Use use) {
            return when(
                    player.unit().items().containsKey(use.item()),
                    () -> aim(player, player.using(use.item()), use.target()));
        } else if (step instanceof Step.Command command) {
            return when(
                    world.game().gameVersion().rules().command(command.command()) != null,
                    () -> player.request(
                            SimulatedPlayer.action(command.command()).setArguments(command.arguments())));
        } else if (step instanceof Step.Trade trade) {
            player.navigator().openTradeWith(online(trade.other()));
        } else if (step instanceof Step.ConfirmTrade) {
            return when(player.interaction().hasTrade(), player::confirmTrade);
        } else {
            Optional<Wire.Act.Builder> request = requestFor(step, player.interaction());
            request.ifPresent(player::request);
            return request.isPresent();
        }
        return true;
    }

    /** Empty unless the player has open what the step needs. */
    private static Optional<Wire.Act.Builder> requestFor(Step.ByPlayer step, Wire.Interaction open) {
        var requests = new PlayerRequests(open);
        if (step instanceof Step.Choose choose
                && open.getDialog().getOptionsList().stream()
                        .anyMatch(option -> option.getId().equals(choose.option()))) {
            return Optional.of(requests.choose(choose.option(), choose.text()));
        } else if (step instanceof Step.Dismiss && open.getKindCase() != Wire.Interaction.KindCase.KIND_NOT_SET) {
            return Optional.of(requests.close());
        } else if (step instanceof Step.Buy buy && lists(open.getShop().getSellsList(), buy.item())) {
            return Optional.of(requests.buy(buy.item(), buy.count()));
        } else if (step instanceof Step.Sell sell && lists(open.getShop().getBuysList(), sell.item())) {
            return Optional.of(requests.sell(sell.item(), sell.count()));
        } else if (step instanceof Step.Deposit deposit && open.hasContainer()) {
            return Optional.of(requests.deposit(deposit.item(), deposit.count()));
        } else if (step instanceof Step.Withdraw withdraw
                && lists(open.getContainer().getItemsList(), withdraw.item())) {
            return Optional.of(requests.withdraw(withdraw.item(), withdraw.count()));
        } else if (step instanceof Step.WithdrawAll && open.hasContainer()) {
            return Optional.of(requests.withdrawAll());
        } else if (step instanceof Step.Offer offer && open.hasTrade()) {
            return Optional.of(requests.offer(offer.item(), offer.count()));
        }
        return Optional.empty();
    }

    private static boolean lists(List<Wire.ItemAmount> amounts, String item) {
        return amounts.stream().anyMatch(amount -> amount.getItem().equals(item));
    }

    private void aim(SimulatedPlayer player, Wire.Act.Builder act, Target target) {
        if (target instanceof Target.None) {
            player.request(act);
        } else if (target instanceof Target.At at) {
            player.navigator().approachAndRequest(act, at.point());
        } else {
            player.navigator().approachAndRequest(act, unitOf(player, target));
        }
    }

    private Unit unitOf(SimulatedPlayer player, Target target) {
        if (target instanceof Target.Nearest nearest) {
            return player.nearest(nearest.kind(), nearest.point());
        } else if (target instanceof Target.Named named) {
            return online(named.player()).unit();
        }
        throw new Refusal(target.describe() + " is not a unit.");
    }

    private SimulatedPlayer online(String name) {
        return world.player(name)
                .filter(SimulatedPlayer::isOnline)
                .orElseThrow(() -> new Refusal(name + " is not in the game."));
    }

    private static boolean when(boolean applies, Runnable step) {
        if (applies) {
            step.run();
        }
        return applies;
    }
}
