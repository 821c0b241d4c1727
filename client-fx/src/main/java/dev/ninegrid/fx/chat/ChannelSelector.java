package dev.ninegrid.fx.chat;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.protocol.text.PlayerText;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.geometry.Side;
import javafx.scene.control.MenuButton;
import javafx.scene.input.MouseEvent;

/** Shows where a plain line will go, and offers the other channels. */
final class ChannelSelector extends MenuButton {
    /** For the tabs that are no channel to speak in. */
    private String defaultChannel = ChannelNames.WORLD;

    private String channel = defaultChannel;
    private String partner = "";

    ChannelSelector(Supplier<List<ChatStatus.ChannelEntry>> joined, Consumer<String> onChoice) {
        setId("chat-to");
        setPopupSide(Side.TOP);
        setMnemonicParsing(false);

        setMinWidth(USE_PREF_SIZE);
        // A menu with no items does not open, so they cannot wait until it does.
        Runnable fill = () -> getItems()
                .setAll(joined.get().stream()
                        .map(offered -> ChatMenuItems.of(
                                ChatTabs.titleOf(offered.name()), () -> onChoice.accept(offered.name())))
                        .toList());
        addEventFilter(MouseEvent.MOUSE_PRESSED, press -> fill.run());
        focusedProperty().addListener((property, was, focused) -> {
            if (focused && !isShowing()) {
                fill.run();
            }
        });
    }

    void prefer(String chosen) {
        defaultChannel = chosen;
    }

    /** The partner is whom the last whisper was to or from, if anyone. */
    void follow(String tab, String newPartner) {
        channel = tab.equals(ChatTabs.ALL) || tab.equals(ChannelNames.SYSTEM) ? defaultChannel : tab;
        partner = newPartner;
        setText(
                channel.equals(ChannelNames.WHISPER) && !partner.isEmpty()
                        ? tr("To %s", PlayerText.isolated(partner))
                        : ChatTabs.titleOf(channel));
        getStyleClass().setAll("menu-button", ChatTabs.styleOf(channel));
    }

    ChatCommand address(String text) {
        if (!channel.equals(ChannelNames.WHISPER)) {
            return new ChatCommand.Say(channel, text);
        }
        return partner.isEmpty() ? new ChatCommand.Reply(text) : new ChatCommand.Whisper(partner, text);
    }
}
