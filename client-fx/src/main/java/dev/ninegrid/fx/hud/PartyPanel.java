package dev.ninegrid.fx.hud;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.PartyMember;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.language.GameTranslator;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.sprite.StatBar;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.game.GameData;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The other members of the player's party: the bars of those in the same zone, and where the rest are. */
public final class PartyPanel extends VBox implements HudPanel {
    private static final int MAX_BARS = 2;

    private List<PartyMember> party = List.of();
    private List<MemberStatus> shown = List.of();
    private GameTranslator translator = new GameTranslator(GameData.NONE);

    private record MemberStatus(String name, String note, List<StatBar> bars) {}

    public PartyPanel() {
        setId("party");
        UiControls.floatOverMap(this, "tracker");
        setMouseTransparent(true);
        setVisible(false);
    }

    @Override
    public void update(GameAssets assets, View view) {
        if (view.party().equals(party) && assets.translator().equals(translator)) {
            return;
        }
        party = view.party();
        translator = assets.translator();
        List<MemberStatus> statuses = party.stream()
                .map(member -> statusOf(member, assets.data(), view))
                .toList();
        // Members' positions change far more often than what is shown here.
        if (!statuses.equals(shown)) {
            shown = statuses;
            getChildren().setAll(statuses.stream().map(PartyPanel::row).toList());
            setVisible(!statuses.isEmpty());
        }
    }

    private MemberStatus statusOf(PartyMember member, GameData data, View view) {
        GameData.UnitKind kind = data.kind(Unit.PLAYER);
        List<StatBar> bars =
                StatBar.allOf(
                                data,
                                kind,
                                name -> Optional.ofNullable(member.attributes().get(name)))
                        .stream()
                        .filter(bar -> bar.max() > 0)
                        .limit(MAX_BARS)
                        .toList();
        String note = "";
        if (member.away()) {
            note = member.map().isEmpty() ? tr("offline") : tr("away");
        } else if (member.unit() == 0) {
            note = member.map().equals(view.map().title()) ? tr("other instance") : translator.name(member.map());
        } else if (Boolean.TRUE.equals(member.attributes().get(kind.deadWhen()))) {
            note = tr("fallen");
        }
        return new MemberStatus(member.name(), note, bars);
    }

    private static Node row(MemberStatus member) {
        var name = new Label(member.name());
        name.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(name, Priority.ALWAYS);
        var note = new Label(member.note());
        note.getStyleClass().addAll("muted", "small-print");
        // A map's title needs the whole width, so it takes the place of the bars.
        var row = member.bars().isEmpty() ? new VBox(name, note) : new VBox(1, new HBox(4, name, note));
        note.setMinWidth(member.bars().isEmpty() ? 0 : USE_PREF_SIZE);
        note.setManaged(!member.note().isEmpty());
        for (StatBar bar : member.bars()) {
            var meter = new ProgressBar(bar.fraction());
            meter.getStyleClass().add("meter");
            meter.setStyle(
                    "-color-progress-bar-fill: #" + bar.color().toString().substring(2));
            row.getChildren().add(meter);
        }
        return row;
    }
}
