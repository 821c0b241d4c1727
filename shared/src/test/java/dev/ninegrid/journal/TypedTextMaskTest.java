package dev.ninegrid.journal;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.protocol.wire.Wire;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedTextMaskTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            open sesame | You said OPEN Sesame! | You said ***********!
            set 4711    | Your PIN is 4711.     | Your PIN is ****.
            to Bo, hi   | To Bo: -5             | To Bo: -5
            5           | -15                   | -15
            芝麻        | 你说了芝麻开门        | 你说了**开门
            İz          | İİİz                  | İİ**
            """)
    void masksWhatWasTypedAndLeavesTheRest(String typed, String spoken, String recorded) {
        var mask = new TypedTextMask();
        Wire.Frame.Builder frame = Wire.Frame.newBuilder();
        frame.addBlocksBuilder()
                .addCommandsBuilder()
                .setKind(Wire.Command.Kind.SHOW)
                .setText(spoken);

        Wire.Act act =
                mask.withoutText(Wire.Act.newBuilder().setArguments(typed).build());

        assertEquals(Wire.Act.newBuilder().setArguments("").build(), act);
        assertEquals(
                recorded, mask.mask(frame.build()).getBlocks(0).getCommands(0).getText());
    }

    @Test
    void textOfADialogsFieldIsLeftOutAndMaskedWhereTheRulesRepeatIt() {
        var typed = new TypedTextMask();
        var act = Wire.Act.newBuilder();
        act.getInteractionBuilder().getChoiceBuilder().setOption("open").setText("Sesame");
        var frame = Wire.Frame.newBuilder();
        frame.addBlocksBuilder().addCommandsBuilder().setText("So it is sesame.");

        assertEquals(
                Wire.Choice.newBuilder().setOption("open").build(),
                typed.withoutText(act.build()).getInteraction().getChoice());
        assertEquals(
                "So it is ******.",
                typed.mask(frame.build()).getBlocks(0).getCommands(0).getText());
    }
}
