<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<customUI xmlns="http://schemas.microsoft.com/office/2009/07/customui">
  <ribbon>
    <tabs>
      <tab id="turnsheetTab" label="Turnsheet">
        <group id="turnsheetPlay" label="Play">
          <button id="turnsheetNext" tag="next" label="Next Turn" size="large" imageMso="MacroPlay" onAction="TurnsheetRibbon" screentip="Move the game on one turn"/>
          <button id="turnsheetUndo" tag="undo" label="Undo Click" size="large" imageMso="Undo" onAction="TurnsheetRibbon" screentip="Take back the last click"/>
          <button id="turnsheetRedo" tag="redo" label="Redo Click" size="large" imageMso="Redo" onAction="TurnsheetRibbon" screentip="Bring back the click that was taken back"/>
          <button id="turnsheetUpdate" tag="update" label="Update" size="large" imageMso="Refresh" onAction="TurnsheetRibbon" screentip="Take up what you have typed"/>
        </group>
        <group id="turnsheetShare" label="Share">
          <button id="turnsheetExport" tag="export" label="Export" size="large" imageMso="ExportTextFile" onAction="TurnsheetRibbon" screentip="Write the log, the order of battle and the turns as CSV"/>
          <button id="turnsheetReport" tag="report" label="Report" size="large" imageMso="FileSaveAs" onAction="TurnsheetRibbon" screentip="Write the after-action report"/>
        </group>
        <group id="turnsheetGames" label="Games">
          <button id="turnsheetNew" tag="new" label="New Game" size="large" imageMso="FileNew" onAction="TurnsheetRibbon" screentip="Make another game in your Documents, and open it"/>
          <button id="turnsheetRepair" tag="repair" label="Repair" size="large" imageMso="FileSaveAs" onAction="TurnsheetRibbon" screentip="Mend a damaged game, or open an earlier copy"/>
        </group>
      </tab>
    </tabs>
  </ribbon>
</customUI>
