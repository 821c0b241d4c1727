package dev.ninegrid.fx.chat;

import dev.ninegrid.protocol.text.ChannelNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;

/** A button for each tab, with its count of unread lines. */
final class ChatTabBar extends FlowPane {
    private static final int MAX_COUNT_SHOWN = 99;
    private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");
    private static final PseudoClass URGENT = PseudoClass.getPseudoClass("urgent");

    private final Consumer<String> onSelect;
    private final Map<String, Button> buttons = new HashMap<>();

    ChatTabBar(Consumer<String> onSelect) {
        this.onSelect = onSelect;
        getStyleClass().add("tabs");
    }

    void show(ChatTabs tabs) {
        List<Button> wanted = tabs.inOrder().stream()
                .map(tab -> show(tab, tab.equals(tabs.selected())))
                .toList();
        if (!getChildren().equals(wanted)) {
            buttons.values().retainAll(wanted);
            getChildren().setAll(wanted);
        }
    }

    private Button show(ChatTabs.ChatTab tab, boolean selected) {
        Button button = buttons.computeIfAbsent(tab.channel, this::newButton);
        button.setText(ChatTabs.titleOf(tab.channel));
        button.pseudoClassStateChanged(SELECTED, selected);
        button.setContentDisplay(tab.unread == 0 ? ContentDisplay.TEXT_ONLY : ContentDisplay.RIGHT);
        var count = (Label) button.getGraphic();
        count.setText(tab.unread > MAX_COUNT_SHOWN ? MAX_COUNT_SHOWN + "+" : Integer.toString(tab.unread));
        count.pseudoClassStateChanged(URGENT, tab.urgent);
        return button;
    }

    private Button newButton(String channel) {
        var count = new Label();
        count.getStyleClass().add("count");
        var button = new Button("", count);
        button.setId("tab-" + channel.replace(ChannelNames.ROOM, "room-"));
        button.getStyleClass().addAll("tab-button", ChatTabs.styleOf(channel));
        button.setMnemonicParsing(false);

        button.setOnAction(pressed -> onSelect.accept(channel));
        return button;
    }
}
