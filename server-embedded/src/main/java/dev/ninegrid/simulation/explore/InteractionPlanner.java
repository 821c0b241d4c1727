package dev.ninegrid.simulation.explore;

import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Player;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.TradingData;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.world.SimulatedPlayer;
import dev.ninegrid.simulation.world.SimulatedWorld;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Lists what a player can do in the dialog, shop, container or trade that they have open. */
final class InteractionPlanner {
    /** The weight of buying what a quest names, or of selling at the shop to which a quest has led. */
    private static final double FOR_QUEST = 200;

    private final SimulatedWorld world;
    private final TextGenerator texts;
    private final SeededRandom random;

    InteractionPlanner(SimulatedWorld world, TextGenerator texts, SeededRandom random) {
        this.world = world;
        this.texts = texts;
        this.random = random;
    }

    static boolean hasOpen(SimulatedPlayer player) {
        return player.interaction().getKindCase() != Wire.Interaction.KindCase.KIND_NOT_SET;
    }

    /** @param forQuest whether a quest's arrow has led the player here */
    List<Candidate> candidates(SimulatedPlayer player, boolean forQuest) {
        var found = new ArrayList<>(answers(player));
        Wire.Interaction open = player.interaction();
        Player unit = player.unit();
        if (open.hasShop()) {
            addOrders(found, player, open.getShop(), forQuest);
        } else if (open.hasContainer()) {
            addTransfers(found, unit, open.getContainer());
        } else if (open.hasTrade()) {
            addOffers(found, unit, open.getTrade());
        }
        if (!open.getRequired() && !found.isEmpty() && random.chance(0.03)) {
            return List.of(Candidate.of(new Step.Dismiss(unit.name())));
        }
        return found;
    }

    /** Empty unless the player has a dialog open. */
    List<Candidate> answers(SimulatedPlayer player) {
        var found = new ArrayList<Candidate>();
        player.dialog().ifPresent(dialog -> addAnswers(found, player.unit(), dialog));
        return found;
    }

    private void addAnswers(List<Candidate> found, Player player, Dialog dialog) {
        for (Dialog.Option option : dialog.options()) {
            String key = "choose " + dialog.handler() + " " + dialog.title() + " " + option.id();
            if (dialog.textField().isEmpty()) {
                found.add(new Candidate(new Step.Choose(player.name(), option.id(), ""), key));
                continue;
            }
            Dialog.TextField field = dialog.textField().get();
            for (TextGenerator.Text text : texts.textsFor(player, field.label(), dialog.text())) {
                int[] fitting =
                        text.value().codePoints().limit(field.maxLength()).toArray();
                found.add(new Candidate(
                        new Step.Choose(player.name(), option.id(), new String(fitting, 0, fitting.length)),
                        key + text.form(),
                        text.weight()));
            }
        }
    }

    private void addOrders(List<Candidate> found, SimulatedPlayer player, Wire.Shop shop, boolean forQuest) {
        String name = player.unit().name();
        boolean questSells = forQuest && shop.getSellsList().stream().noneMatch(ware -> isWanted(player, ware));
        for (Wire.ItemAmount ware : shop.getSellsList()) {
            int affordable = ware.getAmount() > 0 ? shop.getBalance() / ware.getAmount() : 1;
            if (affordable > 0 && isWanted(player, ware)) {
                found.add(new Candidate(new Step.Buy(name, ware.getItem(), 1), "buy " + ware.getItem(), FOR_QUEST));
            } else if (!forQuest && (affordable > 0 || random.chance(0.05))) {
                found.add(new Candidate(
                        new Step.Buy(name, ware.getItem(), countUpTo(affordable)), "buy " + ware.getItem()));
            }
        }
        for (Wire.ItemAmount ware : shop.getBuysList()) {
            int held = player.unit().count(ware.getItem());
            if (held > 0 && (questSells || !forQuest)) {
                found.add(new Candidate(
                        new Step.Sell(name, ware.getItem(), questSells ? held : countUpTo(held)),
                        "sell " + ware.getItem(),
                        questSells ? FOR_QUEST : 1));
            }
        }
    }

    /** Whether one of the player's quests names the item. */
    private boolean isWanted(SimulatedPlayer player, Wire.ItemAmount ware) {
        GameData.ItemKind item = world.data().items().get(ware.getItem());
        return item != null
                && player.quests().stream()
                        .anyMatch(quest -> quest.getStep()
                                .toLowerCase(Locale.ROOT)
                                .contains(item.name().toLowerCase(Locale.ROOT)));
    }

    private void addTransfers(List<Candidate> found, Player player, Wire.Container container) {
        String where = " " + container.getTitle();
        for (Wire.ItemAmount stack : container.getItemsList()) {
            found.add(new Candidate(
                    new Step.Withdraw(player.name(), stack.getItem(), countUpTo(stack.getAmount())),
                    "withdraw " + stack.getItem() + where));
        }
        if (container.getItemsCount() > 0) {
            found.add(new Candidate(new Step.WithdrawAll(player.name()), "withdraw all" + where));
        }
        if (container.getAcceptsDeposits()) {
            player.items()
                    .forEach((item, held) -> found.add(new Candidate(
                            new Step.Deposit(player.name(), item, countUpTo(held)), "deposit " + item + where)));
        }
    }

    private void addOffers(List<Candidate> found, Player player, Wire.Trade trade) {
        double weight = trade.getOwnOfferCount() == 0 ? 1 : 0.1;
        player.items()
                .forEach((item, held) -> found.add(
                        new Candidate(new Step.Offer(player.name(), item, countUpTo(held)), "offer " + item, weight)));
        if (trade.getBalance() > 0) {
            found.add(new Candidate(
                    new Step.Offer(player.name(), trade.getCurrency(), countUpTo(trade.getBalance())),
                    "offer " + trade.getCurrency(),
                    weight));
        }
        if (trade.getOwnOfferCount() + trade.getPartnerOfferCount() > 0
                && !trade.getConfirmed()
                && !trade.getPartnerAway()) {
            found.add(new Candidate(new Step.ConfirmTrade(player.name()), "confirm", 20));
        }
    }

    /** Mostly one or all, and now and then a count that must be refused. */
    private int countUpTo(int available) {
        int most = Math.max(1, Math.min(available, TradingData.MAX_AMOUNT));
        return random.chance(0.08)
                ? random.pick(List.of(0, -1, most + 1, TradingData.MAX_AMOUNT))
                : random.pick(List.of(1, most, random.between(1, most)));
    }
}
