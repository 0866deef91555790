import './styles/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { startScoring } from '../state/tune/scores.ts';
import { startWorkbench } from '../state/start.ts';
import { App } from './shell/App.tsx';
import { listenForShortcuts } from './shortcuts.ts';

startWorkbench();
startScoring();
listenForShortcuts();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
