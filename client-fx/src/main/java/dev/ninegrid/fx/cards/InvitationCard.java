package dev.ninegrid.fx.cards;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Shows a host the address to share, and the port to open. */
public final class InvitationCard extends Card {
    private static final int MAX_ADDRESSES = 3;

    public InvitationCard(Invitation invitation, Runnable close) {
        super("invitation", "You are hosting");
        var addresses = new VBox(6);
        invitation.addresses().stream()
                .limit(MAX_ADDRESSES)
                .forEach(address -> addresses.getChildren().add(copyable(address.toString())));
        if (invitation.addresses().isEmpty()) {
            addresses.getChildren().add(text("problem", "This computer is on no network. Connect it, and host again."));
        }
        var rows = new ArrayList<Node>(List.of(field("Friends on your network join", addresses)));
        if (!invitation.password().isEmpty()) {
            rows.add(field("With the password", copyable(invitation.password())));
        }
        rows.add(field(
                "From the internet",
                text(
                        "words",
                        "Open port %1$d, both TCP and UDP, in your firewall, and forward it from your router to this computer. Friends then join your router's public address, with :%1$d after it."
                                .formatted(invitation.port()))));
        rows.add(field("They should see this certificate", text("small-print", invitation.fingerprint())));
        setBody(rows.toArray(Node[]::new));
        Button done = mainButton("close-invitation", "Play", close);
        setButtons(done);
        focusOn(done);
    }

    private static Node copyable(String text) {
        var shown = new TextField(text);
        shown.setEditable(false);
        HBox.setHgrow(shown, Priority.ALWAYS);
        return new HBox(
                8,
                shown,
                button(
                        "copy",
                        "Copy",
                        () -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text))));
    }
}
