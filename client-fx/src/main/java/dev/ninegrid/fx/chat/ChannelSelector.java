package dev.ninegrid.fx.chat;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.text.UntrustedText;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.geometry.Side;
import javafx.scene.control.MenuButton;
import javafx.scene.input.MouseEvent;

/** Shows the channel that a plain line will be sent to, and lets the player choose another. */
final class ChannelSelector extends MenuButton {
    /** The channel to use on the All and System tabs, which have none of their own. */
    private String defaultChannel = ChannelNames.WORLD;

    private String channel = defaultChannel;
    private String partner = "";

    ChannelSelector(Supplier<List<ChatStatus.ChannelEntry>> joined, Consumer<String> onChoice) {
        setId("chat-to");
        setPopupSide(Side.TOP);
        setMnemonicParsing(false);

        setMinWidth(USE_PREF_SIZE);
        // A menu with no items does not open, so it must be filled before it is shown.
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

    /** Updates the channel for the selected tab. The partner is the other player of the last whisper, or empty. */
    void follow(String tab, String newPartner) {
        channel = tab.equals(ChatTabs.ALL) || tab.equals(ChannelNames.SYSTEM) ? defaultChannel : tab;
        partner = newPartner;
        setText(
                channel.equals(ChannelNames.WHISPER) && !partner.isEmpty()
                        ? tr("To %s", UntrustedText.isolated(partner))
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
