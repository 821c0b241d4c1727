package dev.ninegrid.fx.dialog;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.platform.SystemClipboard;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Shows a host the address to share, and the port to open. */
public final class InvitationDialog extends DialogBox {
    private static final int MAX_ADDRESSES = 3;

    public InvitationDialog(HostInvitation invitation, Runnable close) {
        super("invitation", tr("You are hosting"));
        var addresses = new VBox(6);
        invitation.addresses().stream()
                .limit(MAX_ADDRESSES)
                .forEach(address -> addresses.getChildren().add(copyable(address.toString())));
        if (invitation.addresses().isEmpty()) {
            addresses
                    .getChildren()
                    .add(text(
                            "problem",
                            tr("This computer is not connected to a network. Connect it, then host again.")));
        }
        var rows = new ArrayList<Node>(List.of(field(tr("Address on your network"), addresses)));
        if (!invitation.password().isEmpty()) {
            rows.add(field(tr("Password"), copyable(invitation.password())));
        }
        rows.add(field(
                tr("From the internet"),
                text(
                        "words",
                        tr(
                                "Open port %1$d, both TCP and UDP, in your firewall, and forward it from your router to this computer. Friends then join your router's public address, with :%1$d after it.",
                                invitation.port()))));
        rows.add(field(tr("Certificate that friends should see"), text("small-print", invitation.fingerprint())));
        setBody(rows.toArray(Node[]::new));
        Button done = mainButton("close-invitation", tr("Play"), close);
        setButtons(done);
        focusOn(done);
    }

    private static Node copyable(String text) {
        var shown = new TextField(text);
        shown.setEditable(false);
        HBox.setHgrow(shown, Priority.ALWAYS);
        return new HBox(8, shown, button("copy", tr("Copy"), () -> SystemClipboard.copy(text)));
    }
}
