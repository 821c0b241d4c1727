package dev.ninegrid.fx.interaction;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.Interaction;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.widget.UiControls;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * What the panels of a shop, a container and a trade share: two lists of items, the selected item's description, an
 * amount, and the button that moves it.
 *
 * <p>Nothing is selected at first. Until the player chooses an item, Enter and the digits therefore keep their meaning
 * in the game, and cannot spend anything.
 *
 * @param <T> the kind of interaction that it shows
 */
abstract class ExchangePanel<T extends Interaction> extends VBox implements InteractionPanel {
    private static final int MIN_VISIBLE_ROWS = 3;
    private static final int MAX_VISIBLE_ROWS = 8;
    private static final int BALANCE_ICON_SIDE = 16;

    final InteractionRequests requests;
    final ItemList left = new ItemList("left", (item, clicks) -> click(true, item, clicks));
    final ItemList right = new ItemList("right", (item, clicks) -> click(false, item, clicks));

    private final Class<T> kind;
    private final Label title = label("exchange-title", "title");
    private final Label balance = label("balance", "balance");
    private final Label description = label("item-description", "description");
    private final AmountField amount = new AmountField(() -> showRefusal(""));
    private final Button move = UiControls.button("move", "", this::move);
    private final Label status = label("exchange-status", "small-print", "muted");
    private final Button finish = UiControls.button("finish", "", this::finish);
    private final Button close;

    private @Nullable T open;
    private ItemLabels labels = ItemLabels.NONE;
    private Map<String, Long> inventory = Map.of();
    private @Nullable Selection selection;
    private int visibleRows;
    private String refusal = "";

    /** An item in the left or the right list. */
    record Selection(boolean isLeft, String item) {}

    /**
     * What a button does.
     *
     * @param request null if it cannot be done now
     */
    record ButtonAction(String text, @Nullable Supplier<CompletableFuture<Void>> request) {}

    ExchangePanel(String id, Class<T> kind, InteractionRequests requests) {
        this.kind = kind;
        this.requests = requests;
        setId(id);
        getStyleClass().add("exchange");
        getStylesheets()
                .add(Objects.requireNonNull(ExchangePanel.class.getResource("exchange.css"))
                        .toExternalForm());
        close = UiControls.button("close-exchange", "", requests::dismiss);
        description.setWrapText(true);
        status.setWrapText(true);
        move.getStyleClass().add("accent");
        finish.managedProperty().bind(finish.visibleProperty());
        for (Region wide : List.of(title, move, status)) {
            wide.setMaxWidth(Double.MAX_VALUE);
            HBox.setHgrow(wide, Priority.ALWAYS);
        }
        status.setPrefWidth(0);
        Stream.of(balance, finish, close).forEach(fixed -> fixed.setMinWidth(USE_PREF_SIZE));
        var columns = new HBox(6, left, right);
        setVgrow(columns, Priority.ALWAYS);
        getChildren().addAll(row(title, balance), columns, description, row(amount, move), row(status, finish, close));
    }

    private static Label label(String id, String... styles) {
        var label = new Label();
        label.setId(id);
        label.getStyleClass().addAll(styles);
        return label;
    }

    private static HBox row(Node... parts) {
        var row = new HBox(parts);
        row.getStyleClass().add("buttons");
        row.setMinHeight(USE_PREF_SIZE);
        return row;
    }

    /** Fills the header and both lists. It is called whenever the interaction or the inventory changes. */
    abstract void fill(T shown);

    /** The greatest amount of the selected item that can be moved. */
    abstract int mostOf(T shown, Selection selected);

    abstract ButtonAction moveAction(T shown, Selection selected, int count);

    /** The action of Space, if the panel has one. */
    Optional<ButtonAction> finishAction(T shown) {
        return Optional.empty();
    }

    /** What the player should know now. If it is empty, the keys are explained. */
    String statusOf(T shown) {
        return "";
    }

    int initialAmount(T shown, Selection selected) {
        return 1;
    }

    String closeText() {
        return tr("Close (Esc)");
    }

    /** Called before {@link #fill} when another interaction has opened. */
    void onOpened(T shown) {}

    final ItemLabels labels() {
        return labels;
    }

    final int carried(String item) {
        return inventory.getOrDefault(item, 0L).intValue();
    }

    /** The currency is empty if there is no balance to show. */
    final void setHeader(String text, String currency, int held) {
        title.setText(text);
        balance.setVisible(!currency.isEmpty());
        balance.setText(currency.isEmpty() ? "" : labels.nameOf(currency) + "  " + ItemLabels.number(held));
        balance.setGraphic(labels.iconOf(currency, BALANCE_ICON_SIDE));
    }

    @Override
    public final Region node() {
        return this;
    }

    @Override
    public final boolean show(Interaction next, GameAssets assets) {
        if (!kind.isInstance(next)) {
            return false;
        }
        boolean isNew = open == null || open.serial() != next.serial();
        T shown = kind.cast(next);
        open = shown;
        labels = new ItemLabels(assets);
        inventory = requests.client().view().map(View::items).orElse(Map.of());
        if (isNew) {
            refusal = "";
            selection = null;
            visibleRows = MIN_VISIBLE_ROWS;
            onOpened(shown);
            left.reveal(0);
            right.reveal(0);
        }
        refresh(shown);
        return true;
    }

    @Override
    public final void update(View view) {
        if (open != null && !view.items().equals(inventory)) {
            inventory = view.items();
            refresh(open);
        }
    }

    /** It takes the description's place, since a further line would move Confirm to where another button was. */
    @Override
    public final boolean showRefusal(String reason) {
        refusal = reason;
        showSelection();
        return true;
    }

    private void refresh(T shown) {
        fill(shown);
        // It never shrinks while open, or its buttons would move away from under the pointer.
        int longest = Math.max(left.items().size(), right.items().size());
        visibleRows = Math.min(MAX_VISIBLE_ROWS, Math.max(visibleRows, longest));
        left.setVisibleRows(visibleRows);
        right.setVisibleRows(visibleRows);
        if (selection != null && !listOf(selection.isLeft()).items().contains(selection.item())) {
            selection = null;
        }
        if (selection != null && !amount.isBeingEdited() && amount.value() > mostOf(shown, selection)) {
            // After a sale, for example, the button must not offer more than is left.
            amount.set(mostOf(shown, selection));
        }
        highlight();
        showSelection();
    }

    private ItemList listOf(boolean isLeft) {
        return isLeft ? left : right;
    }

    private void highlight() {
        left.select(selection != null && selection.isLeft() ? selection.item() : "");
        right.select(selection != null && !selection.isLeft() ? selection.item() : "");
    }

    private void select(T shown, Selection next) {
        if (!next.equals(selection)) {
            selection = next;
            refusal = "";
            amount.set(initialAmount(shown, next));
            highlight();
            showSelection();
        }
    }

    private void showSelection() {
        T shown = open;
        if (shown == null) {
            return;
        }
        Selection selected = selection;
        int most = selected == null ? 0 : mostOf(shown, selected);
        amount.setMost(most, tr("All"));
        amount.setDisable(most == 0);
        String about = selected == null ? tr("Click an item, or use the arrow keys.") : describe(selected.item());
        description.setText(refusal.isEmpty() ? about : refusal);
        description.pseudoClassStateChanged(PseudoClass.getPseudoClass("empty"), selected == null);
        description.pseudoClassStateChanged(PseudoClass.getPseudoClass("refused"), !refusal.isEmpty());
        showOn(move, selected == null ? new ButtonAction(tr("Choose an item"), null) : currentMove(shown, selected));
        Optional<ButtonAction> last = finishAction(shown);
        finish.setVisible(last.isPresent());
        last.ifPresent(action -> showOn(finish, action));
        close.setText(closeText());
        String news = statusOf(shown);
        status.pseudoClassStateChanged(PseudoClass.getPseudoClass("news"), !news.isEmpty());
        status.setText(news.isEmpty() && most > 0 ? tr("Enter: this amount. Shift+Enter: all.") : news);
    }

    private String describe(String item) {
        String text = labels.descriptionOf(item);
        return text.isEmpty() ? labels.nameOf(item) : tr("%s: %s", labels.nameOf(item), text);
    }

    private ButtonAction currentMove(T shown, Selection selected) {
        return moveAction(shown, selected, amount.value());
    }

    private static void showOn(Button button, ButtonAction action) {
        button.setText(action.text());
        button.setDisable(action.request() == null);
    }

    private void click(boolean isLeft, String item, int clicks) {
        var clicked = new Selection(isLeft, item);
        if (clicks % 2 == 0 && clicked.equals(selection)) {
            move();
        } else if (open != null) {
            select(open, clicked);
        }
    }

    private void move() {
        if (open != null && selection != null) {
            send(currentMove(open, selection));
        }
    }

    private void finish() {
        if (open != null) {
            finishAction(open).ifPresent(this::send);
        }
    }

    private void send(ButtonAction action) {
        if (action.request() != null && requests.acceptsInput()) {
            showRefusal("");
            requests.send(action.request().get());
        }
    }

    @Override
    public final boolean press(KeyEvent key) {
        T shown = open;
        KeyCode code = key.getCode();
        boolean isOnButton = getScene().getFocusOwner() instanceof ButtonBase;
        if (shown == null || (amount.isBeingEdited() && code != KeyCode.ENTER)) {
            return false;
        }
        if (code.isArrowKey()) {
            navigate(shown, code);
            return true;
        }
        if (code == KeyCode.SPACE && !isOnButton && finishAction(shown).isPresent()) {
            finish();
            return true;
        }
        if (selection != null && code == KeyCode.ENTER && !isOnButton) {
            if (key.isShiftDown()) {
                amount.setToMost();
            }
            move();
            return true;
        }
        return !amount.isDisable() && amount.type(code);
    }

    private void navigate(T shown, KeyCode arrow) {
        Selection from = selection;
        boolean isLeft = switch (arrow) {
            case LEFT, KP_LEFT -> true;
            case RIGHT, KP_RIGHT -> false;
            default -> from == null ? !left.items().isEmpty() : from.isLeft();
        };
        int step = switch (arrow) {
            case UP, KP_UP -> -1;
            case DOWN, KP_DOWN -> 1;
            default -> 0;
        };
        List<String> items = listOf(isLeft).items();
        if (!items.isEmpty()) {
            int wanted = from == null ? 0 : listOf(from.isLeft()).items().indexOf(from.item()) + step;
            int index = Math.max(0, Math.min(items.size() - 1, wanted));
            select(shown, new Selection(isLeft, items.get(index)));
            listOf(isLeft).reveal(index);
        }
    }
}
