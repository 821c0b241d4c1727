package dev.ninegrid.fx.interaction;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.OpenContainer;
import dev.ninegrid.client.Trading;
import java.util.Optional;

/** Shows a container or the player's storage on the left, and their inventory on the right. */
final class ContainerPanel extends ExchangePanel<OpenContainer> {
    ContainerPanel(InteractionRequests requests) {
        super("container", OpenContainer.class, requests);
    }

    @Override
    void fill(OpenContainer container) {
        String contents = container.isStorage() ? tr("Your storage") : tr("Contents");
        setHeader(container.title().isEmpty() ? contents : labels().translate(container.title()), "", 0);
        left.show(
                labels(),
                contents,
                tr("It is empty."),
                labels().itemsWhere(container.items()::containsKey)
                        .map(item -> row(item, container.items().getOrDefault(item, 0), true))
                        .toList());
        right.show(
                labels(),
                tr("Inventory"),
                tr("You carry nothing yet."),
                labels().itemsWhere(item -> carried(item) > 0)
                        .map(item -> row(
                                item,
                                carried(item),
                                container.acceptsDeposits() && (container.isStorage() || labels().isTradable(item))))
                        .toList());
    }

    private static ItemList.Row row(String item, int count, boolean canMove) {
        return new ItemList.Row(
                item, "", ItemLabels.count(count), canMove ? ItemList.Emphasis.PLAIN : ItemList.Emphasis.UNAVAILABLE);
    }

    @Override
    int mostOf(OpenContainer container, Selection selected) {
        return selected.isLeft() ? container.items().getOrDefault(selected.item(), 0) : carried(selected.item());
    }

    @Override
    ButtonAction moveAction(OpenContainer container, Selection selected, int count) {
        Trading trading = requests.client().trading();
        return selected.isLeft()
                ? new ButtonAction(
                        tr("Take %s", ItemLabels.number(count)),
                        () -> trading.withdraw(container, selected.item(), count))
                : new ButtonAction(
                        tr("Put in %s", ItemLabels.number(count)),
                        () -> trading.deposit(container, selected.item(), count));
    }

    @Override
    Optional<ButtonAction> finishAction(OpenContainer container) {
        return container.isStorage()
                ? Optional.empty()
                : Optional.of(new ButtonAction(
                        tr("Take all (Space)"),
                        container.items().isEmpty()
                                ? null
                                : () -> requests.client().trading().withdrawAll(container)));
    }

    @Override
    String statusOf(OpenContainer container) {
        if (container.isStorage()) {
            return requests.client().hasAccount() ? "" : tr("A guest's storage is not saved. /register keeps it.");
        }
        return container.acceptsDeposits() ? tr("Others can take what you leave.") : "";
    }
}
