package dev.ninegrid.fx.interaction;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.GameInfo;
import dev.ninegrid.client.Interaction;
import dev.ninegrid.client.OpenTrade;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.async.FutureFailures;
import dev.ninegrid.fx.hud.HudPanel;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;

/**
 * Shows other players' requests to trade, one at a time. It takes neither the focus nor any key, so a request cannot
 * interrupt a fight or a line of chat.
 */
public final class TradeRequestPanel extends HBox implements HudPanel {
    private static final int MAX_WAITING = 10;

    private final GameClient client;
    private final Label text = new Label();
    private final Button accept;
    private final Button decline;
    private final Consumer<UserMessage> onRefusal;

    /** When each request expires, by the player's name, oldest first. */
    private final Map<String, Long> deadlines = new LinkedHashMap<>();

    private String shown = "";
    private @Nullable GameAssets shownWith;

    public TradeRequestPanel(GameClient client, Consumer<UserMessage> onRefusal) {
        this.client = client;
        this.onRefusal = onRefusal;
        setId("trade-request");
        UiControls.floatOverMap(this, "window");
        setAlignment(Pos.CENTER_LEFT);
        text.setWrapText(true);
        text.setMaxWidth(Double.MAX_VALUE);
        setHgrow(text, Priority.ALWAYS);
        accept = UiControls.button("accept-trade", "", this::accept);
        decline = UiControls.button("decline-trade", "", this::decline);
        accept.getStyleClass().add("accent");
        accept.setMinWidth(USE_PREF_SIZE);
        decline.setMinWidth(USE_PREF_SIZE);
        getChildren().addAll(text, accept, decline);
        setVisible(false);
    }

    /** The line for the chat, which tells a player without a mouse how to answer. */
    public static String announcement(ClientEvent.TradeRequested request, GameInfo game) {
        String command = game.commands().containsKey("trade") ? "/ninegrid:trade " : "/trade ";
        return tr(
                "%s asks to trade. To accept, type: %s",
                UntrustedText.isolated(request.player()), command + request.player());
    }

    @Override
    public void onEvent(ClientEvent event) {
        if (event instanceof ClientEvent.TradeRequested request && deadlines.size() < MAX_WAITING) {
            deadlines.put(request.player(), client.clockNanos() + Protocol.TRADE_REQUEST_LIFETIME.toNanos());
        }
    }

    @Override
    public void update(GameAssets assets, View view) {
        deadlines.values().removeIf(deadline -> view.isLeaving() || client.clockNanos() - deadline >= 0);
        Interaction open = client.interaction().orElse(null);
        if (open instanceof OpenTrade trade) {
            deadlines.remove(trade.partner());
        }
        // It waits while a window is open, or another player could move that window's buttons under the pointer.
        String next = open != null || deadlines.isEmpty()
                ? ""
                : deadlines.keySet().iterator().next();
        if (!next.equals(shown) || !assets.equals(shownWith)) {
            shown = next;
            shownWith = assets;
            text.setText(tr("%s asks to trade.", UntrustedText.isolated(next)));
            accept.setText(tr("Accept"));
            decline.setText(tr("Decline"));
            setVisible(!next.isEmpty());
        }
    }

    /** If it is refused, the request stays, since the player may only have to go nearer. */
    private void accept() {
        var unused = client.trading()
                .request(shown)
                .whenCompleteAsync(
                        (done, failure) -> {
                            if (failure != null) {
                                onRefusal.accept(FutureFailures.messageOf(failure));
                            }
                        },
                        Platform::runLater);
    }

    private void decline() {
        deadlines.remove(shown);
        // It fails only if the request has expired, which is just as good.
        var unused = client.trading().decline(shown);
    }
}
